use crate::{desk::Desk, screen::start_server};

const STILL: &str = "still --world valley.rgs --view lake --size 96x54 --quality draft -o";

#[test]
fn a_displays_device_can_be_chosen_and_draws_what_the_headless_one_does() {
    let desk = Desk::with_fixtures();
    let (_server, display) = start_server((320, 240));
    let on = |device: &str, arguments: &str| {
        let mut command = desk.command("wildreel", arguments);
        command.env("DISPLAY", &display).env("WILDREEL_DEVICE", device);
        command
    };
    for route in ["EGL", "the display"] {
        let device = format!("software, through {route}");
        let (printed, _) = desk.expect(0, on(&device, "doctor"));
        assert!(printed.contains(&device), "{printed}");
        desk.expect(0, on(&device, &format!("{STILL} {}.png", route.replace(' ', "-"))));
    }
    assert!(desk.picture("EGL.png") == desk.picture("the-display.png"));

    let (_, said) = desk.expect(1, on("abacus", &format!("{STILL} none.png")));
    assert!(
        ["WILDREEL_DEVICE", "abacus", "through EGL", "through the display"].iter().all(|it| said.contains(it)),
        "{said}"
    );
}
