//! The routes, and the limits that keep a client from holding the server.

use crate::{
    action_request,
    api_error::{ApiError, json},
    connections::{Connection, Connections},
    cross_site,
    hosts::OwnHosts,
    match_runner::{ApiCall, Message},
};
use axum::{
    Extension, Router,
    body::{Bytes, to_bytes},
    extract::{Request, State},
    http::{StatusCode, request::Parts},
    middleware::map_request_with_state,
    response::{IntoResponse, Response},
    routing::{get, post},
};
use hyper::{
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use std::{
    io::ErrorKind,
    sync::{Arc, mpsc::Sender},
    time::Duration,
};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::oneshot,
    time::timeout,
};
use uuid::Uuid;

const MOST_BODY_KIB: usize = 64;
const BODY_PATIENCE: Duration = Duration::from_secs(10);
/// For the head of a request, and so between the requests of one connection.
const HEAD_PATIENCE: Duration = Duration::from_secs(60);
const OPENAPI: &str = include_str!("openapi.json");

/// Never ends. Dropping its runtime closes every connection.
pub async fn serve(listener: TcpListener, own_hosts: OwnHosts, runner: Sender<Message>) {
    let routes = Router::new()
        .route("/intentions", post(actions))
        .route("/openapi.json", get(async || json(StatusCode::OK, OPENAPI)))
        .fallback(async || {
            ApiError(StatusCode::NOT_FOUND, "the routes are POST /intentions and GET /openapi.json".into())
        })
        .method_not_allowed_fallback(async || {
            ApiError(StatusCode::METHOD_NOT_ALLOWED, "/intentions takes POST, and /openapi.json takes GET".into())
        })
        .layer(map_request_with_state(Arc::new(own_hosts), admit))
        .with_state(runner);
    let mut connections = Connections::default();
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                connections.make_room().await;
                let connection = Connection::new(peer.ip());
                connections.add(connection.clone(), tokio::spawn(converse(stream, routes.clone(), connection)));
            }
            Err(error) if matches!(error.kind(), ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset) => {}
            // Most likely the limit of open files is lower than usual.
            Err(_) => connections.close_one().await,
        }
    }
}

async fn converse(stream: TcpStream, routes: Router, connection: Connection) {
    _ = stream.set_nodelay(true);
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(connection.clone());
        routes.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEAD_PATIENCE).max_buf_size(MOST_BODY_KIB << 10);
    _ = http.serve_connection(TokioIo::new(stream), service).await;
}

/// Comes before every route. It reads even a foreign body, as closing on an unread one can lose the refusal.
async fn admit(State(own_hosts): State<Arc<OwnHosts>>, request: Request) -> Result<Request, ApiError> {
    let (head, body) = request.into_parts();
    let body = timeout(BODY_PATIENCE, to_bytes(body, MOST_BODY_KIB << 10)).await;
    cross_site::check(&head, &own_hosts)?;
    let too_large = |_| ApiError(StatusCode::PAYLOAD_TOO_LARGE, format!("the limit is {MOST_BODY_KIB} KiB a body"));
    let too_slow = |_| ApiError(StatusCode::REQUEST_TIMEOUT, format!("the body must come within {BODY_PATIENCE:?}"));
    Ok(Request::from_parts(head, body.map_err(too_slow)?.map_err(too_large)?.into()))
}

async fn actions(
    State(runner): State<Sender<Message>>,
    Extension(connection): Extension<Connection>,
    head: Parts,
    body: Bytes,
) -> Result<Response, ApiError> {
    let credential = head.headers.get("x-player").and_then(|value| Uuid::try_parse_ascii(value.as_bytes()).ok());
    let credential = credential.ok_or_else(|| {
        ApiError(StatusCode::UNAUTHORIZED, "the X-Player header must hold a UUID of your choosing".into())
    })?;
    let species = match head.uri.query().filter(|query| !query.is_empty()) {
        Some(query) => {
            Some(query.strip_prefix("species=").ok_or_else(|| ApiError::bad("the only parameter is species"))?)
        }
        None => None,
    };
    let (reply, answer) = oneshot::channel();
    _ = runner.send(Message::Call(ApiCall {
        credential,
        species: species.map(|name| percent_encoding::percent_decode_str(name).decode_utf8_lossy().into_owned()),
        actions: action_request::parse(&body)?,
        reply,
    }));
    let stopping = |_| ApiError(StatusCode::SERVICE_UNAVAILABLE, "the server is stopping".into());
    let view = connection.wait(credential, async { answer.await.map_err(stopping)? }).await?;
    Ok(json(StatusCode::OK, view).into_response())
}
