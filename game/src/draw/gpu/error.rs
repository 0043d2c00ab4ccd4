use base::Error;
use fyrox::graphics::error::FrameworkError;

pub type DrawResult<T = ()> = Result<T, DrawError>;

pub enum DrawError {
    Driver(FrameworkError),
    /// Such as a user's shader that does not compile.
    Input(Error),
}

pub fn drawing_failed(cause: FrameworkError) -> Error {
    Error::Failed(format!("the graphics driver failed: {cause}"))
}

impl From<FrameworkError> for DrawError {
    fn from(cause: FrameworkError) -> Self {
        Self::Driver(cause)
    }
}

impl From<Error> for DrawError {
    fn from(cause: Error) -> Self {
        Self::Input(cause)
    }
}

impl From<DrawError> for Error {
    fn from(error: DrawError) -> Self {
        match error {
            DrawError::Driver(cause) => drawing_failed(cause),
            DrawError::Input(cause) => cause,
        }
    }
}

/// A render pass can give the engine only the engine's own kind of error.
impl From<DrawError> for FrameworkError {
    fn from(error: DrawError) -> Self {
        match error {
            DrawError::Driver(cause) => cause,
            DrawError::Input(cause) => Self::Custom(cause.to_string()),
        }
    }
}
