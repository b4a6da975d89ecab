//! Redis over TLS, with the certificates that operators make.
#![cfg(unix)]

use std::process::Command;

use serde_json::json;
use tempfile::TempDir;

use crate::command::fails_with_one_line;
use crate::redis_setup::starting;
use crate::support::{Cluster, Process, Redis, SECRET_KEY, say_skipped};

const NAMES_US: &str = "-addext subjectAltName=IP:127.0.0.1";
const IS_NO_AUTHORITY: &str = "-addext basicConstraints=CA:FALSE";
const IS_AN_AUTHORITY: &str = "-addext basicConstraints=critical,CA:TRUE";

struct Certificate {
    file: String,
    key: String,
    _folder: TempDir,
}

impl Certificate {
    /// `more` is for `openssl req -x509`. With no `-CA` there, it is self-signed.
    fn new(more: &[&str]) -> Option<Self> {
        let folder = tempfile::tempdir().unwrap();
        let [file, key] =
            ["certificate", "key"].map(|it| folder.path().join(it).display().to_string());
        let request = format!(
            "req -config /dev/null -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes \
             -subj /CN=test{} -keyout {key} -out {file} {}",
            more.len(),
            more.join(" ")
        );
        if !openssl(&request) {
            say_skipped("TLS, since openssl made no certificate");
            return None;
        }
        Some(Self { file, key, _folder: folder })
    }

    fn redis_flags(&self, port: &str, asks_for_ours: &str) -> String {
        let Self { file, key, .. } = self;
        format!(
            "--tls-port {port} --tls-cert-file {file} --tls-key-file {key} \
             --tls-ca-cert-file {file} --tls-auth-clients {asks_for_ours}"
        )
    }

    /// A Redis that shows this certificate, and a start of guessd on it that trusts `trusted`.
    fn serve(&self, asks_for_ours: &str, trusted: &Self) -> Option<(Redis, Command)> {
        let flags = format!("--port 0 {}", self.redis_flags("{port}", asks_for_ours));
        let redis = Redis::start(&Vec::from_iter(flags.split(' ')))?;
        let mut command = starting(&redis.url().replace("redis:", "rediss:"), SECRET_KEY);
        command.env("SSL_CERT_FILE", &trusted.file);
        Some((redis, command))
    }
}

fn openssl(arguments: &str) -> bool {
    let output = Command::new("openssl").args(arguments.split_whitespace()).output();
    output.is_ok_and(|output| output.status.success())
}

#[track_caller]
fn is_refused_and_not_for_want_of_ours(command: &mut Command, cause: &str) {
    fails_with_one_line(command, cause);
    let said = String::from_utf8(command.output().unwrap().stderr).unwrap();
    assert!(!said.contains("--store-cert"), "{said}");
}

#[test]
fn a_self_signed_certificate_is_trusted_once_it_is_listed() {
    for kind in [
        &[IS_AN_AUTHORITY, NAMES_US][..],
        &[IS_AN_AUTHORITY],
        &[IS_NO_AUTHORITY, NAMES_US],
        &[IS_NO_AUTHORITY],
    ] {
        let [Some(theirs), Some(lookalike)] = [(); 2].map(|()| Certificate::new(kind)) else {
            return;
        };
        let Some((_redis, mut command)) = theirs.serve("no", &lookalike) else { return };
        is_refused_and_not_for_want_of_ours(&mut command, "not trusted: set SSL_CERT_FILE");
        Process::spawn(command.env("SSL_CERT_FILE", &theirs.file)).start(json!({"pack": "pin"}));
    }
}

#[test]
fn a_private_authority_is_trusted_once_it_is_listed() {
    let Some(authority) = Certificate::new(&[IS_AN_AUTHORITY]) else { return };
    let signed = format!("-CA {} -CAkey {}", authority.file, authority.key);
    let Some(theirs) = Certificate::new(&[IS_NO_AUTHORITY, NAMES_US, &signed]) else { return };
    let Some((_redis, mut command)) = theirs.serve("no", &authority) else { return };
    Process::spawn(&mut command).start(json!({"pack": "pin"}));
    is_refused_and_not_for_want_of_ours(
        command.env("SSL_CERT_FILE", "missing"),
        "no certificate to trust",
    );
}

#[test]
fn a_listed_certificate_of_another_host_or_that_has_expired_is_refused() {
    let elsewhere = "-addext subjectAltName=DNS:elsewhere.example";
    let Some(theirs) = Certificate::new(&[IS_AN_AUTHORITY, elsewhere]) else { return };
    let Some((_redis, mut command)) = theirs.serve("no", &theirs) else { return };
    is_refused_and_not_for_want_of_ours(&mut command, "elsewhere.example");

    let Some(old) = Certificate::new(&[IS_AN_AUTHORITY, NAMES_US]) else { return };
    if !openssl(&format!("x509 -in {0} -signkey {1} -days -1 -out {0}", old.file, old.key)) {
        return say_skipped("an expired certificate, since this openssl makes none");
    }
    let Some((_redis, mut command)) = old.serve("no", &old) else { return };
    is_refused_and_not_for_want_of_ours(&mut command, "invalid peer certificate");
}

#[test]
fn a_plain_url_for_a_port_with_tls_is_told_so() {
    let Some(theirs) = Certificate::new(&[IS_AN_AUTHORITY]) else { return };
    let Some((redis, mut command)) = theirs.serve("no", &theirs) else { return };
    is_refused_and_not_for_want_of_ours(command.env("GUESSD_STORE", redis.url()), "with rediss://");
}

#[test]
fn a_redis_that_asks_for_a_certificate_is_shown_ours() {
    let kind = [IS_AN_AUTHORITY, NAMES_US];
    let [Some(both), Some(other)] = [(); 2].map(|()| Certificate::new(&kind)) else { return };
    let Some((_redis, mut command)) = both.serve("yes", &both) else { return };
    let showing = |ours: &Certificate| {
        [("GUESSD_STORE_CERT", ours.file.clone()), ("GUESSD_STORE_CERT_KEY", ours.key.clone())]
    };
    fails_with_one_line(&mut command, "give --store-cert");
    fails_with_one_line(command.envs(showing(&other)), "may not accept the certificate");
    Process::spawn(command.envs(showing(&both))).start(json!({"pack": "pin"}));
    fails_with_one_line(command.env("GUESSD_STORE", "redis://127.0.0.1:1"), "needs TLS");
}

#[test]
fn a_cluster_with_a_self_signed_certificate_serves_announces_and_is_backed_up() {
    let Some(theirs) = Certificate::new(&[IS_AN_AUTHORITY, NAMES_US]) else { return };
    let Some(other) = Certificate::new(&[IS_AN_AUTHORITY]) else { return };
    let port = crate::support::free_port().to_string();
    let flags = format!("--tls-cluster yes {}", theirs.redis_flags(&port, "no"));
    let Some(node) = Cluster::of_one_node(&Vec::from_iter(flags.split(' '))) else { return };
    let mut command = starting(&format!("rediss+cluster://127.0.0.1:{port}"), SECRET_KEY);
    command.env("GUESSD_LOG", "off").env("SSL_CERT_FILE", &other.file);
    is_refused_and_not_for_want_of_ours(&mut command, "not trusted");

    let server =
        Process::spawn(command.env("GUESSD_LOG", "info").env("SSL_CERT_FILE", &theirs.file));
    let room = crate::support::TestRoom::new(json!({"pack": "pin"}), &[&server.as_person("ada")]);
    let _events = room.watch(&server);
    crate::support::wait_until(|| node.ask::<Vec<String>>("PUBSUB CHANNELS") == ["guessd:changes"]);
    assert!(server.as_operator().get("/v1/backup").body.contains("the end"));
}
