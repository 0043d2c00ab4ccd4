use super::{
    gpu::{Drawn, Gpu},
    uniforms::{Frame, Slot},
};
use base::math::smoothstep;
use bytemuck::Zeroable;
use glam::Vec4;
use shapes::sky::{DOME_SIDE, Sky};
use wild::weather::Conditions;

/// The uniforms that follow from the hour, season and weather. Binds the sky's dome.
pub fn light_for(
    gpu: &Gpu,
    sky: &Sky,
    region: &wild::catalog::Region,
    conditions: &Conditions,
    (floor_m, summit_m): (f32, f32),
) -> Drawn<Frame> {
    gpu.bind(Slot::SkyDome, &gpu.numbers(DOME_SIDE, &sky.dome)?);
    let Conditions { hour, overcast, fog, rain, snowfall, .. } = *conditions;
    // Mist gathers through the night, most in autumn, and the morning burns it off.
    let dawn = smoothstep(1.0, 5.0, hour)
        * smoothstep(8.5, 6.0, hour)
        * (1.0 + 0.6 * region.foliage.turned.at(conditions.year));
    let haze_per_m = 1.5e-4 * (1.0 + 0.5 * overcast) + 3e-4 * rain + 7e-4 * snowfall + 4e-4 * fog;
    let summer_snowline_m = floor_m + (summit_m - floor_m).max(300.0) * 1.2;
    let snowline_m = summer_snowline_m + (floor_m - 160.0 - summer_snowline_m) * conditions.snow_cover(region);
    Ok(Frame {
        to_light: sky.toward_light.extend(sky.night),
        direct: sky.direct.extend(0.0),
        ambient: sky.ambient.extend(0.0),
        on_clouds: sky.on_clouds.extend(0.0),
        air: Vec4::new(haze_per_m, 1.5e-3 * dawn + 5e-3 * fog, floor_m + 8.0, 12.0 + 34.0 * fog),
        season: Vec4::new(
            region.foliage.fresh.at(conditions.year),
            region.foliage.turned.at(conditions.year),
            snowline_m,
            0.0,
        ),
        weather: Vec4::new(overcast, rain, snowfall, summit_m.fract()),
        ..Frame::zeroed()
    })
}
