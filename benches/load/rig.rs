//! A server on one core, and wrk on the other.

use std::fs::{self, File};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::support::{Client, OPERATOR_KEY, SECRET_KEY, signal};

pub const ORIGIN: &str = "https://example.com";

pub struct Pinned {
    pub client: Client,
    /// From its start to its first answer.
    pub start_up: Duration,
    child: Child,
    folder: TempDir,
}

pub struct Load {
    pub cpu_micros: f64,
    pub per_second: f64,
    pub p99_millis: f64,
    pub max_millis: f64,
    /// The mean, with headers.
    pub reply_bytes: f64,
}

/// As a browser sends it, so that CORS has its work to do.
/// Each line of `headers` has its line end.
pub fn post(path: &str, headers: &str, body: &str) -> String {
    format!(
        "POST {path} HTTP/1.1\r\nHost: localhost\r\nOrigin: {ORIGIN}\r\n{headers}\
         Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
}

fn wrk(seconds: u32, url: &str) -> Command {
    let mut command = Command::new("wrk");
    command
        .args(["-t1", "-c64", "--timeout", "60s", &format!("-d{seconds}s"), url])
        .stdout(Stdio::piped());
    command
}

impl Pinned {
    pub fn guessd(flags: &[&str]) -> Self {
        Self::start(env!("CARGO_BIN_EXE_guessd"), flags)
    }

    /// In memory unless `arguments` name a store, with limits that are never reached.
    pub fn start(program: &str, arguments: &[&str]) -> Self {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
        // The system's own temporary folder may be in memory, where a sync costs nothing.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let (client, started) = (Client::new(address.clone()), Instant::now());
        let child = Command::new("taskset")
            .args(["-c", "0", program])
            .args(arguments)
            .envs([
                ("GUESSD_LISTEN", &*address),
                ("GUESSD_STORE", "memory"),
                ("GUESSD_RATE_LIMIT", "100000000"),
                ("GUESSD_RECORD_LIMIT", "100000000"),
                ("GUESSD_MAX_RECORDS", "2000000"),
                ("GUESSD_SECRET_KEY", SECRET_KEY),
                ("GUESSD_OPERATOR_KEY", OPERATOR_KEY),
            ])
            .current_dir(&folder)
            .stderr(File::create(folder.path().join("log")).unwrap())
            .spawn()
            .unwrap();
        while TcpStream::connect(&address).is_err() {
            assert!(started.elapsed().as_secs() < 10, "{program} did not start");
            sleep(Duration::from_micros(200));
        }
        assert_eq!(client.get("/healthz").status, 200);
        Self { client, start_up: started.elapsed(), child, folder }
    }

    /// User and system time of all its threads.
    pub fn cpu_micros(&self) -> f64 {
        let threads = fs::read_dir(format!("/proc/{}/task", self.child.id())).unwrap();
        let stats = threads
            .filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("schedstat")).ok());
        stats.map(|stat| stat.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e3).sum()
    }

    pub fn resident_bytes(&self, field: &str) -> f64 {
        crate::support::process::status_kib(&self.child, field) as f64 * 1024.0
    }

    /// Adds up the series that start with `prefix` and hold `label`.
    pub fn metric(&self, prefix: &str, label: &str) -> usize {
        let text = self.client.as_operator().get("/metrics").body;
        let lines = text.lines().filter(|line| line.starts_with(prefix) && line.contains(label));
        lines.map(|line| line.rsplit(' ').next().unwrap().parse::<usize>().unwrap()).sum()
    }

    /// CPU for `request`, sent again and again for a second.
    pub fn hammer(&self, request: &str) -> f64 {
        let (before, url) = (self.cpu_micros(), format!("http://{}", self.client.address));
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/load/repeat.lua");
        let output = wrk(1, &url).args(["-s", script, "--", request]).output().unwrap();
        let said = String::from_utf8(output.stdout).unwrap();
        assert!(!said.contains("Non-2xx") && !said.contains("Socket errors"), "{said}");
        let count = said.split(" requests in").next().unwrap().split_whitespace().last().unwrap();
        (self.cpu_micros() - before) / count.parse::<f64>().unwrap()
    }

    /// Sends each POST once. It fails unless each gets `status`, and is written to the store.
    pub fn send(&self, requests: &[String], status: u16) -> Load {
        let plan = self.folder.path().join("plan");
        fs::write(&plan, requests.join("\0")).unwrap();
        let posts = |label: &str| self.metric("guessd_http_requests_total{method=\"POST\"", label);
        let swaps = || self.metric("guessd_store_duration_seconds_count", "swap");
        let status = format!("status=\"{status}\"");
        let (answered, as_expected, written, cpu) =
            (posts(""), posts(&status), swaps(), self.cpu_micros());

        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/load/plan.lua");
        let url = format!("http://{}", self.client.address);
        let mut wrk = wrk(600, &url)
            .args(["-s", script, "--"])
            .arg(plan)
            .spawn()
            .expect("wrk is not installed");
        // The rate is taken between two polls under load, which leaves out wrk's own start.
        let mut polls = Vec::new();
        loop {
            sleep(Duration::from_millis(50));
            assert!(wrk.try_wait().unwrap().is_none(), "wrk stopped early");
            match posts("") - answered {
                0 => {}
                done if done < requests.len() => polls.push((Instant::now(), done)),
                _ => break,
            }
        }
        let cpu_micros = (self.cpu_micros() - cpu) / requests.len() as f64;
        signal(&wrk, "INT");
        let said = String::from_utf8(wrk.wait_with_output().unwrap().stdout).unwrap();
        assert_eq!(posts(&status) - as_expected, requests.len(), "an unexpected status: {said}");
        assert!(swaps() - written >= requests.len(), "a guess was a duplicate");

        let figures = said.rsplit("figures").next().unwrap().split_whitespace();
        let figures: Vec<f64> = figures.map(|figure| figure.parse().unwrap()).collect();
        let (first, last) = (polls[0], polls[polls.len() - 1]);
        let per_second = (last.1 - first.1) as f64 / (last.0 - first.0).as_secs_f64();
        let (p99_millis, max_millis) = (figures[0] / 1e3, figures[1] / 1e3);
        Load { cpu_micros, per_second, p99_millis, max_millis, reply_bytes: figures[2] }
    }
}

impl Drop for Pinned {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
