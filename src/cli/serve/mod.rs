//! The local web page. The browser sends its changes with each question, and the library answers.

mod api;
mod assets;
mod controls;
mod http;
mod questions;
mod scores;
mod source;
mod visits;

pub(super) use source::Source;

use super::Failure;
use api::Api;
use doomdie::analysis::Options;
use std::{
    net::{Ipv4Addr, TcpListener},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
};

const USUAL_PORT: u16 = 7420;

pub(super) struct Server {
    http: tiny_http::Server,
    port: u16,
    api: Arc<Api>,
}

impl Server {
    /// Listens on the loopback address only.
    pub(super) fn bind(port: Option<u16>, source: Source, options: Options) -> Result<Self, Failure> {
        let listen = |port| {
            TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
                format!("cannot listen on port {port}: {error}; choose another, or leave out --port")
            })
        };
        let listener = port.map_or_else(|| listen(USUAL_PORT).or_else(|_| listen(0)), listen)?;
        // Connections inherit this. Without it, a reply's body can wait 40 ms behind its headers.
        socket2::SockRef::from(&listener).set_tcp_nodelay(true)?;
        let port = listener.local_addr()?.port();
        let http = tiny_http::Server::from_listener(listener, None)?;
        Ok(Self { http, port, api: Arc::new(Api::new(source, options)) })
    }

    pub(super) fn address(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Serves until the listener fails.
    pub(super) fn run(self) -> Failure {
        loop {
            let request = match self.http.recv() {
                Ok(request) => request,
                Err(error) => return format!("the server stopped: {error}").into(),
            };
            let (api, port) = (Arc::clone(&self.api), self.port);
            // If no thread can be had, the dropped request is answered with an error.
            _ = thread::Builder::new().spawn(move || http::answer(request, port, &api));
        }
    }
}

/// One request's panic leaves nothing half-changed, and should not stop the others.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
