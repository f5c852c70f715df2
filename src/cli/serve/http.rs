//! Who may ask, how much they may send, and the headers of every reply.

use super::{api::Api, assets};
use doomdie::{analysis::AnalysisError, engine::EngineError, scenario::ScenarioError};
use serde_json::json;
use std::{borrow::Cow, fmt::Display, io::Read};
use tiny_http::{Header, Method, Request, Response};

const MAX_BODY: usize = 1 << 20;
const JSON: &str = "application/json";

/// Reports size their charts and bars with `style` attributes.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Why a request got no answer.
pub(super) struct Refusal {
    status: u16,
    message: String,
}

impl Refusal {
    pub(super) const BAD_REQUEST: u16 = 400;
    const FORBIDDEN: u16 = 403;
    pub(super) const NOT_FOUND: u16 = 404;
    const SUPERSEDED: u16 = 409;
    const TOO_LARGE: u16 = 413;
    const NOT_JSON: u16 = 415;
    const BAD_INPUT: u16 = 422;
    pub(super) const BUSY: u16 = 503;

    pub(super) fn new(status: u16, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }

    pub(super) fn superseded() -> Self {
        Self::new(Self::SUPERSEDED, "a later request took its place")
    }
}

impl From<AnalysisError> for Refusal {
    fn from(error: AnalysisError) -> Self {
        match error {
            AnalysisError::Engine(EngineError::Cancelled) => Self::superseded(),
            error => Self::new(Self::BAD_INPUT, error),
        }
    }
}

impl From<ScenarioError> for Refusal {
    fn from(error: ScenarioError) -> Self {
        AnalysisError::from(error).into()
    }
}

pub(super) fn answer(mut request: Request, port: u16, api: &Api) {
    let (status, kind, body) = match admit(&request, port).and_then(|()| route(&mut request, api)) {
        Ok((kind, body)) => (200, kind, body),
        Err(Refusal { status, message }) => (status, JSON, json!({ "error": message }).to_string().into()),
    };
    let headers = [
        ("Content-Type", &*format!("{kind}; charset=utf-8")),
        ("Content-Security-Policy", POLICY),
        ("Cross-Origin-Resource-Policy", "same-origin"),
        ("X-Content-Type-Options", "nosniff"),
        ("Cache-Control", "no-store"),
    ]
    .map(|(name, value)| Header::from_bytes(name, value));
    let headers = headers.into_iter().flatten().collect();
    let response = Response::new(status.into(), headers, body.as_bytes(), Some(body.len()), None);
    // A page that has been closed needs no answer.
    _ = request.respond(response.with_chunked_threshold(usize::MAX));
}

/// `Host` stops a site that points its own name at this computer, and `Origin` one that asks from a browser.
fn admit(request: &Request, port: u16) -> Result<(), Refusal> {
    let is_ours = |host: &str| {
        let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && named_port == port.to_string()
    };
    match headers(request, "Host").collect::<Vec<_>>()[..] {
        [host] if is_ours(host) => {
            let own_origin = format!("http://{host}");
            if headers(request, "Origin").all(|origin| origin.eq_ignore_ascii_case(&own_origin)) {
                return Ok(());
            }
            Err(Refusal::new(Refusal::FORBIDDEN, "only doomdie's own page may ask"))
        }
        _ => Err(Refusal::new(Refusal::FORBIDDEN, format!("open http://127.0.0.1:{port}/ instead"))),
    }
}

fn headers<'a>(request: &'a Request, name: &'static str) -> impl Iterator<Item = &'a str> {
    request
        .headers()
        .iter()
        .filter(move |header| header.field.equiv(name))
        .map(|header| header.value.as_str())
}

fn route(request: &mut Request, api: &Api) -> Result<(&'static str, Cow<'static, str>), Refusal> {
    let path = request.url().split('?').next().unwrap_or_default().to_owned();
    match (request.method(), path.strip_prefix("/api/")) {
        (Method::Post, Some(name)) => Ok((JSON, api.call(name, &body(request)?)?.to_string().into())),
        (Method::Get | Method::Head, None) if let Some((kind, text)) = assets::find(&path) => {
            Ok((kind, text.into()))
        }
        _ => Err(Refusal::new(Refusal::NOT_FOUND, "there is no such page")),
    }
}

fn body(request: &mut Request) -> Result<Vec<u8>, Refusal> {
    // A form on another site cannot send this type.
    if !headers(request, "Content-Type").any(|kind| kind.split(';').next() == Some(JSON)) {
        return Err(Refusal::new(Refusal::NOT_JSON, format!("send {JSON}")));
    }
    let mut body = Vec::new();
    let read = request.as_reader().take(MAX_BODY as u64 + 1).read_to_end(&mut body);
    if read.map_err(|error| Refusal::new(Refusal::BAD_REQUEST, error))? > MAX_BODY {
        return Err(Refusal::new(Refusal::TOO_LARGE, "the request is past the limit of 1 MiB"));
    }
    Ok(body)
}
