use std::fs::{self, File};
use std::net::{TcpListener, TcpStream};
use std::ops::Deref;
use std::process::{Child, Command};

use super::Client;
use super::net::eventually;

/// An nginx of a test's own, on loopback. `NGINX_SERVER` may name the program; where it is set, a
/// missing program fails the test instead of skipping it.
pub struct Nginx {
    client: Client,
    child: Child,
    folder: tempfile::TempDir,
}

impl Nginx {
    /// `site` goes in the `http` block, as a file of `conf.d` does, and must listen on 8080.
    pub fn start(site: &str) -> Option<Self> {
        let is_installed = |program: &&str| Command::new(program).arg("-v").output().is_ok();
        let installed = || ["nginx", "/usr/sbin/nginx"].into_iter().find(is_installed);
        let Some(program) =
            std::env::var("NGINX_SERVER").ok().or_else(|| installed().map(String::from))
        else {
            super::say_skipped("the proxy, since nginx is not installed");
            return None;
        };
        let (address, folder) = (free_address(), tempfile::tempdir().unwrap());
        assert!(site.contains("listen 8080;"));
        let site = site.replace("listen 8080;", &format!("listen {address};"));
        let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {kind};"))
            .concat();
        // Both logs are on, as in the image, unless the site says otherwise.
        let whole = format!(
            "daemon off; master_process off; pid pid; error_log stderr notice; events {{}}
            http {{ access_log /dev/stdout; {temporary}\n{site}\n}}"
        );
        let path = folder.path().join("nginx.conf");
        fs::write(&path, whole).unwrap();
        let log =
            File::options().create(true).append(true).open(folder.path().join("log")).unwrap();
        let mut command = Command::new(program);
        command.arg("-p").arg(folder.path()).arg("-c").arg(path);
        let child = command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap();
        let mut nginx = Self { client: Client::new(address), child, folder };
        eventually("nginx", || {
            assert!(nginx.child.try_wait().unwrap().is_none(), "{}", nginx.log());
            TcpStream::connect(&nginx.address).ok()
        });
        Some(nginx)
    }

    /// Whether it is buffering a response on disk. It unlinks such a file, but holds it open.
    pub fn has_spilled(&self) -> bool {
        let temporary = self.folder.path().canonicalize().unwrap().join("proxy");
        let open = fs::read_dir(format!("/proc/{}/fd", self.child.id())).unwrap();
        open.flat_map(|file| fs::read_link(file?.path())).any(|path| path.starts_with(&temporary))
    }

    /// All that it has written to standard output and standard error.
    pub fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log")).unwrap()
    }
}

/// Under the range that the system hands out, so that it stays free until a test listens there.
pub fn free_address() -> String {
    let addresses = std::iter::repeat_with(|| rand::random_range(10_000..20_000));
    addresses
        .map(|port| format!("127.0.0.1:{port}"))
        .find(|it| TcpListener::bind(it).is_ok())
        .unwrap()
}

impl Deref for Nginx {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
