//! The page over HTTP, on this computer alone. Its logic is in `doomdie::workbench`.

mod assets;
mod disk;
mod http;
mod jobs;

pub(super) use disk::Disk;

use super::Failure;
use doomdie::analysis::Options;
use jobs::Jobs;
use std::{
    net::{Ipv4Addr, TcpListener},
    sync::Arc,
    thread,
};

const USUAL_PORT: u16 = 7420;

pub(super) struct Server {
    http: tiny_http::Server,
    port: u16,
    site: Arc<Site>,
}

/// What every request shares.
struct Site {
    disk: Option<Disk>,
    options: Options,
    jobs: Jobs,
}

impl Server {
    /// Listens on the loopback address only.
    pub(super) fn bind(port: Option<u16>, disk: Option<Disk>, options: Options) -> Result<Self, Failure> {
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
        Ok(Self { http, port, site: Arc::new(Site { disk, options, jobs: Jobs::default() }) })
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
            let (site, port) = (Arc::clone(&self.site), self.port);
            // If no thread can be had, the dropped request is answered with an error.
            _ = thread::Builder::new().spawn(move || http::answer(request, port, &site));
        }
    }
}
