//! The least that a reply can cost: an Actix route that reads the same request, and answers a constant
//! of the same size with the same headers.

use actix_web::http::header::{HeaderName, HeaderValue};
use actix_web::{App, HttpResponse, HttpServer, web};
use serde::{Deserialize, Serialize};

use crate::rig::{ORIGIN, Pinned};

#[derive(Serialize, Deserialize)]
struct Reply {
    headers: Vec<(String, String)>,
    body_bytes: usize,
}

/// Answers with the headers that `server` gives `request`, in `reply_bytes` with them.
pub fn like(server: &Pinned, request: &str, reply_bytes: f64) -> Pinned {
    let (path, body) = (request.split(' ').nth(1).unwrap(), request.lines().last().unwrap());
    let real = server.client.with("origin", ORIGIN).send("POST", path, body);
    assert!(real.status < 300, "{real:?}");
    let all = real
        .headers
        .iter()
        .map(|(name, value)| (name.to_string(), value.to_str().unwrap().to_owned()));
    let mut headers = Vec::from_iter(all);
    let lines = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n"));
    let head_bytes = format!("HTTP/1.1 200 OK\r\n{}\r\n", String::from_iter(lines)).len();
    // Actix adds these itself.
    headers.retain(|(name, _)| name != "date" && name != "content-length");
    let reply = Reply { headers, body_bytes: reply_bytes as usize - head_bytes };
    let program = std::env::current_exe().unwrap();
    Pinned::start(program.to_str().unwrap(), &["floor", &serde_json::to_string(&reply).unwrap()])
}

/// `reply` is a `Reply` as JSON.
pub fn serve(reply: &str) -> std::io::Result<()> {
    let Reply { headers, body_bytes } = serde_json::from_str(reply)?;
    let parse = |(name, value): (String, String)| {
        (name.parse().unwrap(), HeaderValue::from_static(value.leak()))
    };
    let headers: &[(HeaderName, HeaderValue)] =
        Vec::from_iter(headers.into_iter().map(parse)).leak();
    let body: &[u8] = vec![b' '; body_bytes].leak();
    let answer = move |_: web::Bytes| async move {
        let mut response = HttpResponse::Ok();
        for header in headers {
            response.append_header(header.clone());
        }
        response.body(body)
    };
    let server = HttpServer::new(move || App::new().default_service(web::to(answer)));
    actix_web::rt::System::new()
        .block_on(server.bind(std::env::var("GUESSD_LISTEN").unwrap())?.run())
}
