use super::Tiff;
use crate::land::heightmap::Parsed;
use tiff::tags::Tag;
use xml::{EventReader, reader::XmlEvent};

const GDAL_METADATA: u16 = 42112;

/// What GDAL's metadata says of the first band, in items such as `<Item name="SCALE" sample="0" role="scale">`.
#[derive(Default)]
pub struct Band {
    pub scale: Option<f64>,
    pub offset: Option<f64>,
    pub unit: Option<String>,
}

impl Band {
    pub fn read(tiff: &mut Tiff) -> Parsed<Self> {
        let text = tiff.get_tag_ascii_string(Tag::from_u16_exhaustive(GDAL_METADATA)).unwrap_or_default();
        let mut band = Self::default();
        let mut role = None;
        // Other programs put what they like here, so a fault only ends the reading.
        for event in EventReader::from_str(&text).into_iter().map_while(Result::ok) {
            match event {
                XmlEvent::StartElement { attributes, .. } => {
                    let attribute = |name| attributes.iter().find(|it| it.name.local_name == name).map(|it| &it.value);
                    let is_of_band = attribute("sample").is_some_and(|sample| sample == "0");
                    role = attribute("role").or(attribute("name")).filter(|_| is_of_band).map(|it| it.to_lowercase());
                }
                XmlEvent::Characters(value) => match role.take().as_deref() {
                    Some("scale") => band.scale = Some(number("scale", &value)?),
                    Some("offset") => band.offset = Some(number("offset", &value)?),
                    Some("unittype") => band.unit = Some(value),
                    // What comes from NetCDF has only this.
                    Some("units") => band.unit = band.unit.or(Some(value)),
                    _ => {}
                },
                _ => {}
            }
        }
        Ok(band)
    }
}

fn number(role: &str, text: &str) -> Parsed<f64> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| format!("its band's {role}, {:?}, is not a number", text.chars().take(30).collect::<String>()))
}
