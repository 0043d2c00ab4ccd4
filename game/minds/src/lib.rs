//! Minds that a scene can give to a species. Add a file for your own, and a line to [`register`].

mod lookout;

/// The game and the editor both call this as they start.
pub fn register() {
    wild::life::register_brain("lookout", lookout::Lookout);
}
