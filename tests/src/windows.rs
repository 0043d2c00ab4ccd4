use crate::{
    desk::{Desk, SMALL, is_green, share, wait_for},
    screen::Screen,
};

#[test]
fn the_editor_opens_a_saved_valley_and_draws_it() {
    let desk = Desk::new();
    desk.run(&format!("world {SMALL} -o valley.rgs"));
    let screen = Screen::showing(desk.command("wildreel-editor", "valley.rgs"), "Fyrox", (1024, 768));
    wait_for("the valley in the viewport", || {
        // An idle editor does not draw.
        screen.xdotool("mousemove 500 300 mousemove 510 310");
        (share(&screen.grab(), is_green) > 0.03).then_some(())
    });
}
