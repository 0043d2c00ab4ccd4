//! Why a call changed nothing.

use axum::{
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};

#[derive(Debug)]
pub struct ApiError(pub StatusCode, pub String);

impl ApiError {
    pub fn bad(cause: impl Into<String>) -> Self {
        Self(StatusCode::BAD_REQUEST, cause.into())
    }

    /// Names the action that is at fault, counting from 1.
    pub fn in_action(self, index: usize) -> Self {
        Self(self.0, format!("action {}: {}", index + 1, self.1))
    }
}

pub fn json(status: StatusCode, body: impl IntoResponse) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], body).into_response()
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        json(self.0, format!("{}\n", serde_json::json!({ "error": self.1 })))
    }
}
