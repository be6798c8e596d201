//! examples/ansible-lookup under real ansible-playbook, with a git server and a proxy on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};

use serde_json::json;

use crate::support::{Sandbox, have};

struct Request {
    method: String,
    target: String,
    headers: Vec<(String, String)>,
    body: Vec<u8>,
}

impl Request {
    fn read(stream: &TcpStream) -> Option<Self> {
        let mut reader = BufReader::new(stream);
        let head: Vec<_> = reader
            .by_ref()
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.is_empty())
            .collect();
        let [method, target, _] = head.first()?.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let headers = head[1..]
            .iter()
            .filter_map(|line| line.split_once(": "))
            .map(|(name, value)| (name.to_lowercase(), value.to_owned()));
        let mut request = Self {
            method: method.to_owned(),
            target: target.to_owned(),
            headers: headers.collect(),
            body: Vec::new(),
        };
        request.body = vec![0; request.header("content-length").parse().unwrap_or(0)];
        reader.read_exact(&mut request.body).ok().map(|()| request)
    }

    fn header(&self, name: &str) -> &str {
        self.headers
            .iter()
            .find(|(given, _)| given == name)
            .map_or("", |(_, value)| value)
    }
}

/// Answers one request on each connection, until the tests end. Returns the address and the log of targets.
fn serve(
    answer: impl Fn(&Request) -> Vec<u8> + Send + 'static,
) -> (String, Arc<Mutex<Vec<String>>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let log = Arc::<Mutex<Vec<_>>>::default();
    let handle = (listener.local_addr().unwrap().to_string(), Arc::clone(&log));
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let Some(request) = Request::read(&stream) else {
                continue;
            };
            log.lock().unwrap().push(request.target.clone());
            _ = stream.write_all(&answer(&request));
        }
    });
    handle
}

fn git_backend(root: PathBuf) -> impl Fn(&Request) -> Vec<u8> {
    move |request| {
        let (path, query) = request
            .target
            .split_once('?')
            .unwrap_or((&request.target, ""));
        let variables = [
            ("GIT_PROJECT_ROOT", root.to_str().unwrap()),
            ("GIT_HTTP_EXPORT_ALL", "1"),
            ("GIT_PROTOCOL", request.header("git-protocol")),
            ("REQUEST_METHOD", &request.method),
            ("PATH_INFO", path),
            ("QUERY_STRING", query),
            ("CONTENT_TYPE", request.header("content-type")),
        ];
        let mut git = Command::new("git")
            .arg("http-backend")
            .envs(variables)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        _ = git.stdin.take().unwrap().write_all(&request.body);
        let reply = git.wait_with_output().unwrap().stdout;
        let status = if reply.starts_with(b"Status: ") {
            "404 Not Found"
        } else {
            "200 OK"
        };
        [format!("HTTP/1.0 {status}\r\n").into_bytes(), reply].concat()
    }
}

/// Forwards to the test's own git server, and nowhere else.
fn proxy_to(origin: String) -> impl Fn(&Request) -> Vec<u8> {
    move |request| {
        let Some(path) = request.target.strip_prefix(&format!("http://{origin}")) else {
            return b"HTTP/1.0 403 Forbidden\r\n\r\n".to_vec();
        };
        let headers: String = request
            .headers
            .iter()
            .map(|(name, value)| format!("{name}: {value}\r\n"))
            .collect();
        let mut stream = TcpStream::connect(&origin).unwrap();
        let mut reply = Vec::new();
        stream
            .write_all(
                &[
                    format!("{} {path} HTTP/1.0\r\n{headers}\r\n", request.method).as_bytes(),
                    &request.body,
                ]
                .concat(),
            )
            .unwrap();
        stream.read_to_end(&mut reply).unwrap();
        reply
    }
}

/// The same lookups again, with no environment.
const NEXT_CALLS: &str = r#"
- import_playbook: playbook.yaml
- hosts: localhost
  gather_facts: false
  tasks:
  - copy:
      dest: "{{ playbook_dir }}/got.json"
      content: "{{ {'app': shop_manifests, 'remote': shop_remote_manifests, 'tag': lookup('env', 'TAG'),
        'direct': lookup('kubernetes.core.kustomize', dir=direct_base, binary_path='krm-kustomize')} | to_json }}"
  - debug: {msg: "{{ lookup('kubernetes.core.kustomize', dir='roles/shop/files/app', binary_path='krm-kustomize') }}"}
"#;

#[test]
#[ignore = "slow"]
fn each_lookup_has_its_own_variables_and_proxy() {
    if !have(&["ansible-playbook", "kustomize", "git"]) {
        return;
    }
    let sandbox = Sandbox::new().with_env("LC_ALL", "C.UTF-8");
    sandbox
        .copy("examples/ansible-lookup", ".", |text| text)
        .write("test.yaml", NEXT_CALLS);
    sandbox.write(
        "base/kustomization.yaml",
        "configMapGenerator: [{name: from-remote, literals: [a=b]}]",
    );
    let commit = "git -c user.name=test -c user.email=test@example.test commit -qm base";
    sandbox.shell(&format!("cd base; git init -q; git add .; {commit}; for r in proxied direct; do git clone -q --bare . ../git/org/$r.git; done")).ok();
    let (origin, _) = serve(git_backend(sandbox.path("git")));
    let (proxy, proxied) = serve(proxy_to(origin.clone()));
    let vars = json!({
        "shop_tag": "4711", "shop_proxy": format!("http://{proxy}"),
        "shop_remote_base": format!("http://{origin}/org/proxied.git"), "direct_base": format!("http://{origin}/org/direct.git"),
    });

    let outcome = sandbox.run(
        &["ansible-playbook", "test.yaml", "-e", &vars.to_string()],
        "",
    );
    assert!(
        outcome.code == Some(2) && format!("{outcome:?}").contains("variable TAG is not set"),
        "{outcome:?}"
    );
    let got: serde_json::Value = serde_json::from_str(&sandbox.read("got.json")).unwrap();
    assert!(
        got["app"]
            .as_str()
            .unwrap()
            .contains("image: registry.example.com/shop:4711"),
        "{got}"
    );
    assert!(
        got["remote"]
            .as_str()
            .unwrap()
            .contains("name: from-remote")
            && got["direct"] == got["remote"]
            && got["tag"] == "",
        "{got}"
    );
    let proxied = proxied.lock().unwrap();
    assert!(
        !proxied.is_empty() && proxied.iter().all(|target| target.contains("proxied.git")),
        "{proxied:?}"
    );
}
