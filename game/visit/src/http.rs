//! The routes, and the limits that keep a client from holding the server.

use crate::{
    intention,
    referee::{Call, Message},
    refusal::{Refusal, json},
};
use axum::{
    Router,
    body::to_bytes,
    extract::{Request, State},
    http::StatusCode,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use hyper::server::conn::http1;
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use std::{
    sync::{Arc, mpsc::Sender},
    time::Duration,
};
use tokio::{
    net::TcpListener,
    sync::{Semaphore, oneshot},
    time::{sleep, timeout},
};
use uuid::Uuid;

const MOST_BODY_KIB: usize = 64;
/// Under the usual limit of 1,024 open files.
const MOST_CONNECTIONS: usize = 768;
const BODY_PATIENCE: Duration = Duration::from_secs(10);
/// For the head of a request, and so between the requests of one connection.
const HEAD_PATIENCE: Duration = Duration::from_secs(60);
const OPENAPI: &str = include_str!("openapi.json");

/// Never ends. Dropping it closes every connection.
pub async fn serve(listener: TcpListener, referee: Sender<Message>) {
    let routes = Router::new()
        .route("/intentions", post(intentions))
        .route("/openapi.json", get(async || json(StatusCode::OK, OPENAPI)))
        .fallback(async || {
            Refusal(StatusCode::NOT_FOUND, "the routes are POST /intentions and GET /openapi.json".into())
        })
        .method_not_allowed_fallback(async || {
            Refusal(StatusCode::METHOD_NOT_ALLOWED, "/intentions takes POST, and /openapi.json takes GET".into())
        })
        .with_state(referee);
    let room = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    while let Ok(seat) = room.clone().acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            // Most likely there are no file descriptors left, and some will be.
            sleep(Duration::from_millis(50)).await;
            continue;
        };
        _ = stream.set_nodelay(true);
        let service = TowerToHyperService::new(routes.clone());
        tokio::spawn(async move {
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(HEAD_PATIENCE).max_buf_size(MOST_BODY_KIB << 10);
            _ = http.serve_connection(TokioIo::new(stream), service).await;
            drop(seat);
        });
    }
}

async fn intentions(State(referee): State<Sender<Message>>, request: Request) -> Result<Response, Refusal> {
    let (head, body) = request.into_parts();
    let too_large = |_| Refusal(StatusCode::PAYLOAD_TOO_LARGE, format!("the limit is {MOST_BODY_KIB} KiB a body"));
    let too_slow = |_| Refusal(StatusCode::REQUEST_TIMEOUT, format!("the body must come within {BODY_PATIENCE:?}"));
    let body =
        timeout(BODY_PATIENCE, to_bytes(body, MOST_BODY_KIB << 10)).await.map_err(too_slow)?.map_err(too_large)?;
    let credential = head.headers.get("x-player").and_then(|value| Uuid::try_parse_ascii(value.as_bytes()).ok());
    let credential = credential.ok_or_else(|| {
        Refusal(StatusCode::UNAUTHORIZED, "the X-Player header must hold a UUID of your choosing".into())
    })?;
    let species = match head.uri.query().filter(|query| !query.is_empty()) {
        Some(query) => {
            Some(query.strip_prefix("species=").ok_or_else(|| Refusal::bad("the only parameter is species"))?)
        }
        None => None,
    };
    let (reply, answer) = oneshot::channel();
    _ = referee.send(Message::Call(Call {
        credential,
        species: species.map(|name| percent_encoding::percent_decode_str(name).decode_utf8_lossy().into_owned()),
        intentions: intention::parse(&body)?,
        reply,
    }));
    let view =
        answer.await.map_err(|_| Refusal(StatusCode::SERVICE_UNAVAILABLE, "the server is stopping".into()))??;
    Ok(json(StatusCode::OK, view).into_response())
}
