use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};

/// A durable Redis of a test's own, on loopback. `REDIS_SERVER` may name another program, such as
/// `valkey-server`; where it is set, a missing program fails the test instead of skipping it.
pub struct Redis {
    pub port: u16,
    pub folder: tempfile::TempDir,
    command: Command,
    child: Option<Child>,
}

impl Redis {
    /// `{port}` in an argument stands for its port.
    pub fn start(arguments: &[&str]) -> Option<Self> {
        let named = std::env::var("REDIS_SERVER");
        let program = named.as_deref().unwrap_or("redis-server");
        if named.is_err() && Command::new(program).arg("--version").output().is_err() {
            super::say_skipped("the Redis store, since redis-server is not installed");
            return None;
        }
        let (port, folder) = (free_port(), tempfile::tempdir().unwrap());
        let mut command = Command::new(program);
        command.args([
            "--bind",
            "127.0.0.1",
            "--port",
            &port.to_string(),
            "--save",
            "",
            "--appendonly",
            "yes",
            "--appendfsync",
            "always",
        ]);
        command
            .args(arguments.iter().map(|argument| argument.replace("{port}", &port.to_string())));
        command.current_dir(folder.path()).stdout(Stdio::piped());
        let mut redis = Self { port, folder, command, child: None };
        redis.revive();
        Some(redis)
    }

    pub fn url(&self) -> String {
        format!("redis://127.0.0.1:{}", self.port)
    }

    pub fn connect(&self) -> redis::Connection {
        redis::Client::open(self.url()).unwrap().get_connection().unwrap()
    }

    /// `command` is words, split by spaces.
    #[track_caller]
    pub fn ask<T: redis::FromRedisValue>(&self, command: &str) -> T {
        let words: Vec<&str> = command.split(' ').collect();
        redis::cmd(words[0]).arg(&words[1..]).query(&mut self.connect()).unwrap()
    }

    /// As `kill -9` does.
    pub fn kill(&mut self) {
        if let Some(mut child) = self.child.take() {
            _ = child.kill();
            _ = child.wait();
        }
    }

    pub fn revive(&mut self) {
        let child = self.child.insert(self.command.spawn().unwrap());
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert!(
            lines.any(|line| line.contains("Ready to accept connections")),
            "Redis did not start"
        );
        std::thread::spawn(|| lines.count());
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        super::signal(self.child.as_ref().unwrap(), name);
    }
}

/// Under the range that the system hands out, so that no other test takes it while Redis is down.
pub fn free_port() -> u16 {
    let is_free = |port: u16| TcpListener::bind(("127.0.0.1", port)).is_ok();
    let mut ports = std::iter::repeat_with(|| rand::random_range(12_000..22_000));
    // The nodes of a cluster talk to each other on the second.
    ports.find(|&port| is_free(port) && is_free(port + 10_000)).unwrap()
}

impl Drop for Redis {
    fn drop(&mut self) {
        self.kill();
    }
}
