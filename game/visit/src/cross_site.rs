//! Keeps web pages from calling through a browser: by `Origin` if they call across sites, by `Host` if they rebind DNS.

use crate::{
    api_error::ApiError,
    hosts::{HostName, OwnHosts},
};
use axum::http::{HeaderName, StatusCode, header, request::Parts};

const HTTP_PORT: u16 = 80;

/// A request with neither header passes, since no browser sends one.
pub fn check(head: &Parts, own: &OwnHosts) -> Result<(), ApiError> {
    let values = |name: HeaderName| {
        head.headers.get_all(name).into_iter().map(|value| String::from_utf8_lossy(value.as_bytes()).to_lowercase())
    };
    let in_target = head.uri.authority().map(|authority| authority.as_str().to_lowercase());
    let authorities: Vec<String> = in_target.into_iter().chain(values(header::HOST)).collect();
    if let Some((host, _)) = authorities.iter().map(|it| host_and_port(it)).find(|(host, _)| !own.contains(host)) {
        let mut cause = format!("the Host {host:?} is not known to be this server. Call it by its IP address");
        if host.parse::<HostName>().is_ok() {
            cause += &format!(", or start it with --allow-host {host} if that name is yours");
        }
        return Err(ApiError(StatusCode::FORBIDDEN, cause));
    }
    let called = authorities.first().map(|authority| host_and_port(authority));
    let is_same = |origin: &str| origin.strip_prefix("http://").is_some_and(|it| Some(host_and_port(it)) == called);
    values(header::ORIGIN).find(|origin| !is_same(origin)).map_or(Ok(()), |origin| {
        let cause = format!("the Origin {origin:?} is another site's page. Call from a program, which sends no Origin");
        Err(ApiError(StatusCode::FORBIDDEN, cause))
    })
}

/// Whatever is not a port stays in the host, which is then nobody's.
fn host_and_port(authority: &str) -> (&str, u16) {
    let split = authority.rsplit_once(':').and_then(|(host, port)| Some((host, port.parse().ok()?)));
    split.unwrap_or((authority, HTTP_PORT))
}
