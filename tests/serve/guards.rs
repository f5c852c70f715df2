//! Who is answered, and what no request can make the server do.

use super::*;
use std::{
    fs,
    io::{Read, Write},
    net::TcpStream,
};

impl Served {
    fn host(&self) -> &str {
        self.origin.trim_start_matches("http://")
    }

    /// Sends a request just as it is written, which a well-behaved client would not, and gives the whole reply.
    fn raw(&self, line: &str, headers: &[String], body: &str) -> String {
        let headers: String = headers.iter().map(|header| format!("{header}\r\n")).collect();
        let request = format!(
            "{line} HTTP/1.1\r\n{headers}Content-Length: {}\r\nConnection: close\r\n\r\n{body}",
            body.len()
        );
        let (mut stream, mut reply) = (TcpStream::connect(self.host()).unwrap(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply
    }

    /// The statuses of the page and of a call, when asked for with these headers.
    fn statuses(&self, headers: &[String]) -> [String; 2] {
        let body = "{}";
        let with_type = [headers, &["Content-Type: application/json".into()]].concat();
        [self.raw("GET /", headers, ""), self.raw("POST /api/disk/", &with_type, body)]
            .map(|reply| reply[9..12].to_owned())
    }
}

#[test]
fn only_its_own_host_is_answered() {
    let served = serve(TORCH);
    let port = served.host().split_once(':').unwrap().1;
    let asking = |host: &str| served.statuses(&[format!("Host: {}", host.replace("PORT", port))]);
    for own in ["127.0.0.1:PORT", "localhost:PORT", "LocalHost:PORT"] {
        assert_eq!(asking(own), ["200"; 2], "{own}");
    }
    let foreign = [
        "other.invalid:PORT",
        "localhost.invalid:PORT",
        "127.0.0.1.invalid:PORT",
        "localhost:PORT.invalid",
        "localhost:PORT@other.invalid",
        "localhost:1",
        "localhost",
        "",
    ];
    for host in foreign {
        assert_eq!(asking(host), ["403"; 2], "{host}");
    }
    assert_eq!(served.statuses(&[]), ["403"; 2]);
    assert_eq!(
        served.statuses(&[format!("Host: {}", served.host()), "Host: other.invalid".into()]),
        ["403"; 2]
    );
}

#[test]
fn only_its_own_origin_is_answered() {
    let served = serve(TORCH);
    let (host, own) = (served.host(), &served.origin);
    let asking = |origin: &str| served.statuses(&[format!("Host: {host}"), format!("Origin: {origin}")]);
    assert_eq!(asking(own), ["200"; 2]);
    let alike = [format!("{own}.invalid"), format!("{own}0"), format!("https://{host}")];
    for origin in
        alike.iter().map(String::as_str).chain(["http://other.invalid", "http://127.0.0.1:1", "null", ""])
    {
        assert_eq!(asking(origin), ["403"; 2], "{origin}");
    }
}

#[test]
fn other_sites_can_neither_post_a_form_nor_frame_the_page() {
    let served = serve(TORCH);
    let host = format!("Host: {}", served.host());
    let body = "{}";
    let form = served.raw("POST /api/disk/", &[host.clone(), "Content-Type: text/plain".into()], body);
    assert!(form.starts_with("HTTP/1.1 415"), "{form}");
    let page = served.raw("GET /", &[host], "");
    assert!(page.contains("frame-ancestors 'none'") && page.contains("script-src 'self';"));
    assert!(!page.to_lowercase().contains("access-control-allow"));
}

#[cfg(target_os = "linux")]
#[test]
fn it_listens_on_loopback_only() {
    let served = serve(TORCH);
    let port: u16 = served.host().split_once(':').unwrap().1.parse().unwrap();
    let sockets = fs::read_to_string("/proc/net/tcp").unwrap();
    let rows = sockets.lines().map(|row| row.split_whitespace().collect::<Vec<_>>());
    let listening = rows.filter(|row| row[1].ends_with(&format!(":{port:04X}")) && row[3] == "0A");
    let loopback = u32::from_ne_bytes([127, 0, 0, 1]);
    assert_eq!(listening.map(|row| row[1]).collect::<Vec<_>>(), [format!("{loopback:08X}:{port:04X}")]);
}

#[test]
fn no_address_leads_to_a_file() {
    let served = Served::new(&[("duel.toml", DUEL), ("private.js", "unnamed")], &[]);
    let folder = served.folder.path();
    let (whole, name) = (folder.display(), folder.file_name().unwrap().display());
    let addresses = [
        "/private.js".to_owned(),
        "/duel.toml".into(),
        "/./private.js".into(),
        "/page.js/../private.js".into(),
        "/api/private.js".into(),
        format!("/../{name}/private.js"),
        format!("/%2e%2e/{name}/private.js"),
        format!("{whole}/private.js"),
        format!("/{whole}/private.js"),
    ];
    for address in addresses {
        let reply = served.raw(&format!("GET {address}"), &[format!("Host: {}", served.host())], "");
        assert!(reply.starts_with("HTTP/1.1 404"), "{address}: {reply}");
    }
}

#[test]
fn no_text_from_the_page_reads_a_file() {
    let files = [
        ("duel.toml", DUEL),
        ("more.toml", "[foes.unnamed]\nlevel = 1"),
        ("more.csv", "name,level\nunnamed,1"),
    ];
    let served = Served::new(&files, &[]);
    for (key, file) in [("include", "more.toml"), ("roster", "more.csv")] {
        for path in [file.into(), served.folder.path().join(file)] {
            let project = project(&format!("{key} = '{}'\n{DUEL}", path.display()));
            let (_, reply) =
                served.post("call/1/outline", &json!({ "project": project, "saved": project }).to_string());
            assert!(text(&reply["refusal"][0]["cause"]).ends_with("is not open"), "{reply}");
        }
    }
    assert!(!served.post("disk/", "").1.to_string().contains("unnamed"));
}

#[test]
fn it_writes_nothing() {
    let served = serve(TORCH);
    let listing = || {
        let entries = fs::read_dir(served.folder.path()).unwrap().map(Result::unwrap);
        let described =
            entries.map(|entry| (entry.file_name(), entry.metadata().unwrap().modified().unwrap()));
        (described.collect::<Vec<_>>(), fs::metadata(served.folder.path()).unwrap().modified().unwrap())
    };
    let before = listing();
    let request = json!({
        "project": served.post("disk/", "").1["project"],
        "edits": [set("usage.die", "d12")],
        "haste": "none",
        "question": "tune",
        "form": { "vary": "usage.die", "target": "uses", "target.is": "14" },
    });
    for name in ["edit", "run", "ask"] {
        assert!(served.post(&format!("call/1/{name}"), &request.to_string()).1["answer"].is_object());
    }
    assert_eq!(listing(), before);
    assert_eq!(fs::read_to_string(served.folder.path().join("scenario.toml")).unwrap(), TORCH);
}

#[test]
fn it_has_the_limits_of_the_command_line_in_the_same_words() {
    let served = serve(PARTY);
    let changes = [
        ("foes.raider.count", "201"),
        ("foes.raider.hp", "10001"),
        ("foes.raider.damage", "9999d6"),
        ("trials", "1e13"),
    ];
    for (path, value) in changes {
        let mut command = doomdie_in(served.folder.path());
        let ran =
            command.args(["run", "scenario.toml", "--set", &format!("{path}={value}")]).output().unwrap();
        assert_eq!(ran.status.code(), Some(2));
        let cause = cause_of("edit", json!({ "project": project(PARTY), "edits": [set(path, value)] }));
        assert!(String::from_utf8(ran.stderr).unwrap().contains(&cause), "{cause}");
    }
    let endless = project(&format!("trials = 1e12\n{PARTY}"));
    let (_, reply) = Served::new(&[("party.toml", PARTY)], &["--threads", "1"])
        .post("call/1/run", &json!({ "project": endless, "haste": "none" }).to_string());
    assert!(text(&reply["refusal"][0]["cause"]).starts_with("this would take about"), "{reply}");
    let form = json!({ "vary": "seed", "vary.values": "0..2000000" });
    assert!(cause_of("ask", question(PARTY, "sweep", form)).contains("the limit for a list"));
}

#[test]
fn a_malformed_or_huge_request_is_refused_and_the_next_is_answered() {
    let served = serve(TORCH);
    for (name, body, cause) in
        [("run", "[]", "malformed"), ("run", "{", "malformed"), ("erase", "{}", "no such call")]
    {
        assert!(text(&served.post(&format!("call/1/{name}"), body).1["refusal"][0]["cause"]).contains(cause));
    }
    assert_eq!(served.post("call/first/run", "{}").0, 404);
    assert_eq!(served.post("call/1/run", &" ".repeat((64 << 20) + 1)).0, 413);
    let (_, reply) =
        served.post("call/1/run", &json!({ "project": project(TORCH), "haste": "none" }).to_string());
    assert_eq!(reply["answer"]["scores"][0]["value"], "9.00");
}

#[test]
fn it_does_not_start_on_a_mistake_or_on_a_port_that_is_taken() {
    let served = Served::new(&[("torch.toml", TORCH), ("bad.toml", "system = 'dom'")], &[]);
    let port = served.host().split_once(':').unwrap().1;
    for (file, port, words) in [("bad.toml", "0", "bad.toml:1:10"), ("torch.toml", port, "choose another")] {
        let ran = doomdie_in(served.folder.path()).args(["serve", file, "--port", port]).output().unwrap();
        assert_eq!(ran.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&ran.stderr).contains(words), "{ran:?}");
    }
}
