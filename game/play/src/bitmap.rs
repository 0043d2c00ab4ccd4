use std::sync::Arc;

use image::RgbImage;

/// Pixels that are equal only to themselves, so that comparing them costs nothing.
#[derive(Clone, Debug)]
pub struct Bitmap(pub Arc<RgbImage>);

impl PartialEq for Bitmap {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
