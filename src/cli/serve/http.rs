//! Who may ask, how much they may send, and the headers of every reply.

use super::{Site, assets};
use serde_json::json;
use std::{borrow::Cow, fmt::Display, io::Read};
use tiny_http::{Header, Method, Request, Response};

/// A call may bring three versions of the largest scenario.
const MAX_BODY: usize = 64 << 20;
const JSON: &str = "application/json";

/// Reports size their charts and bars with `style` attributes.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Why a request got no answer.
struct HttpError {
    status: u16,
    message: String,
}

impl HttpError {
    const BAD_REQUEST: u16 = 400;
    const FORBIDDEN: u16 = 403;
    const NOT_FOUND: u16 = 404;
    const TOO_LARGE: u16 = 413;
    const NOT_JSON: u16 = 415;
    const BUSY: u16 = 503;

    fn new(status: u16, message: impl Display) -> Self {
        Self { status, message: message.to_string() }
    }
}

pub(super) fn answer(mut request: Request, port: u16, site: &Site) {
    let (status, kind, body) = match admit(&request, port).and_then(|()| route(&mut request, site)) {
        Ok((kind, body)) => (200, kind, body),
        Err(HttpError { status, message }) => (status, JSON, json!({ "error": message }).to_string().into()),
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
fn admit(request: &Request, port: u16) -> Result<(), HttpError> {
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
            Err(HttpError::new(HttpError::FORBIDDEN, "only doomdie's own page may ask"))
        }
        _ => Err(HttpError::new(HttpError::FORBIDDEN, format!("open http://127.0.0.1:{port}/ instead"))),
    }
}

fn headers<'a>(request: &'a Request, name: &'static str) -> impl Iterator<Item = &'a str> {
    request
        .headers()
        .iter()
        .filter(move |header| header.field.equiv(name))
        .map(|header| header.value.as_str())
}

fn route(request: &mut Request, site: &Site) -> Result<(&'static str, Cow<'static, str>), HttpError> {
    let not_found = || HttpError::new(HttpError::NOT_FOUND, "there is no such page");
    let path = request.url().split('?').next().unwrap_or_default().to_owned();
    if matches!(request.method(), Method::Get | Method::Head) {
        return assets::find(&path).map(|(kind, text)| (kind, text.into())).ok_or_else(not_found);
    }
    let (body, job) = (body(request)?, |job: &str| job.parse().map_err(|_| not_found()));
    let reply = match path.split('/').collect::<Vec<_>>()[..] {
        ["", "api", "call", number, name] => site
            .jobs
            .run(job(number)?, name, &body, &site.options)
            .map_err(|error| HttpError::new(HttpError::BUSY, error))?,
        ["", "api", "progress", number] => json!(site.jobs.progress(job(number)?).share()).to_string(),
        ["", "api", "cancel", number] => json!(site.jobs.progress(job(number)?).cancel()).to_string(),
        ["", "api", "disk", known] => json!(site.disk.as_ref().map(|disk| disk.read(known))).to_string(),
        _ => return Err(not_found()),
    };
    Ok((JSON, reply.into()))
}

fn body(request: &mut Request) -> Result<String, HttpError> {
    // A form on another site cannot send this type.
    if !headers(request, "Content-Type").any(|kind| kind.split(';').next() == Some(JSON)) {
        return Err(HttpError::new(HttpError::NOT_JSON, format!("send {JSON}")));
    }
    let mut body = Vec::new();
    let read = request.as_reader().take(MAX_BODY as u64 + 1).read_to_end(&mut body);
    if read.map_err(|error| HttpError::new(HttpError::BAD_REQUEST, error))? > MAX_BODY {
        return Err(HttpError::new(HttpError::TOO_LARGE, "the request is past the limit of 64 MiB"));
    }
    String::from_utf8(body).map_err(|error| HttpError::new(HttpError::BAD_REQUEST, error))
}
