//! The reader's table of strings. The labels are model-labelled.
//!
//! Each line has a key, a bar and a text, in which `⏎` is a line break. `«…»` marks the word that the label is about.
//! The Service that the word would lead to has the port 5432.

use super::{Certainty, Fit, Mention, Setting, Wanted, read};

const SERVICE: &str = r#"
- | postgres://«db»/shop
- | pg://db:db@«db»:5432/db?x=//db
- | mongodb://a,«db»/x
- | pg://u:p%21@a:1,b,«db»?x
- | jdbc:sqlserver://«DB»:1433;user=a@b
- | s3://«db»:9000/x
- | s3://key:secret@«db»/x
- | http:\/\/«db»\/x
- | ?target=http%253A%252F%252F«db»%252F
- | http://${X:-«db»}/x
- | dns:///«db»
- | jdbc:oracle:thin:@//«db»/x
- | Server=tcp:«db»,1433
- | u:p@tcp(«db»)/x
- | _sql._tcp.«db»
- | «db»:5432
- | u:p@«db»:5432
- | «db».shop
- | ^«db»\.shop\.svc$
- | «db»[.]shop
- | db-0.«db».shop.svc.cluster.local
- | rabbit@db-0.«db».shop
- | db-${i}.«db»:5432
- | nc -z «db» 5432
- | a=b;Host=«db»;c=d
- | a=b;Data Source=«db»\EXPRESS;c=d
- | run --db-host «db» now
- | <host>«db»</host>
- | <a host="«db»"/>
- | 'host' => '«db»',
- | c['host'] = '«db»';
- | hosts[0]=«db»
- | ${DB_HOST:-«db»}
- | host: ${X:-«db»}
- | hosts = [f('a', [1]), g['b'],⏎ '«db»']
- | define('DB_HOST', '«db»')
- | os.getenv(\"DB_HOST\", default=\"«db»\")
- | upstream db {⏎ server «db» weight=2;⏎}
- | {{ template }}⏎hosts:⏎- a⏎# b⏎- «db»⏎
- | {"a": {"host": "«db»"}}
- | {"body": "{\"host\":\"«db»\"}"}
- | {"a": "x\n# y", "url": "http://«db»", {{ broken
- | a: |⏎  b:⏎    host: «db»⏎
- | a: &x {host: «db»}⏎b: *x⏎
- | title=x&url=http://«db»
- | [pool]⏎host = "«db»"⏎
- | #logo { background: url(http://«db»/a) }⏎
DB_HOST | «db»
DB_HOST | «DB»
SENTINEL_ADDR | «db»:26379
NO_PROXY | a,10.0.0.0/8,*.b,$(C), «db»,d
HOSTS | ["a", "«db»"]
HOSTS | a⏎«db»⏎
DEFAULT_IMAGE | http://«db»/a.png
group | ldap://«db».shop
run.sh | getent hosts «db»
run.sh | echo > /dev/tcp/«db»/5432
app.yaml | db: {}⏎hosts: [«db»]
"#;

const POSSIBLE: &str = r#"
BACKEND | «db»
SEEDS | other,«db»
SEEDS | other «db»
DB_ADDR | «db»/shop
DB_ADDR | «db»:http
init.sql | SELECT * FROM «db».shop
- | «db»:7
- | //«db»/x
- | backend: «db»⏎
- | {"nodes": ["«db»", "other"]}
- | <value>«db»</value>
- | [pool]⏎primary = "«db»"⏎
- | backend:⏎  name: «db»⏎
- | «db».shop=5
- | [«db».shop]⏎a=b
- | ${HOSTNAME}.«db»
Dockerfile | FROM «db»:5432⏎
run.sh | wait-until-up «db» && serve
run.sh | wait-for database «db»
run.sh | for p in a «db»; do
run.sh | echo a; echo $(ping «db»)
run.sh | PEER=«db» serve
run.sh | curl «db»/health
"#;

const RULED_OUT: &str = r#"
POSTGRES_DB | «db»
RABBITMQ_VIRTUAL_HOST | «db»
BACKEND | «DB»
WORKER_IMAGE | «db»:5432
description | see «db»:5432
expr | up{app="«db»"}
- | pg://«db»:x@a
- | pg://u:«db»@a
- | pg://a/«db»
- | s3://«db»/x
- | ref+vault://«db»/x
- | docker://«db»:5432
- | file:///«db»
- | /var/lib/«db»
- | https://sso.example.com/start?client=«db»&prompt=none
- | «db»/x
- | «db»:7.2
- | «db»@example.com
- | me@«db».shop
- | «db»=1
- | host=«db»(1)
- | connect(«db», 1)
- | wait for «db» to start
- | Loading «db» now
- | CREATE DATABASE «db»;
- | sum(up{app="«db»"})
- | ${TABLE}.«db»
- | a=b⏎# was «db»:5432⏎
- | a=b # was http://«db»⏎
- | <!-- http://«db» -->⏎
- | <description>http://«db»</description>
- | a=b⏎description=see http://«db»⏎
- | [«db»]⏎a=b
- | upstream db {}⏎proxy_pass http://«db»;
- | backend a⏎  server «db» db:5432 check
- | {"title": "Load on server: «db»"}
- | «db»:⏎  a: b⏎
- | a: b # http://«db»⏎c: d⏎
- | db: {}⏎exporters: [«db»]⏎
- | labels: {app: «db»}⏎
- | sources: [{name: «db»}]⏎
- | env: [{name: DB_USER, value: «db»}]⏎
- | command: [«db», --version]⏎
run.sh | «db» --version
run.sh | A=b exec «db»
run.sh | echo waiting «db»
run.sh | chown «db» /data
run.sh | psql -U «db»
"#;

const NAMESPACE: &str = r#"
Sure | WATCH_NAMESPACE | a,«shop»
Sure | - | system:serviceaccount:«shop»:web
Sure | - | namespaces: {names: [«shop»]}⏎
Sure | run.sh | /bin/kubectl get pods -n «shop»
Sure | - | tag:namespace=«shop»
Possible | METRIC_NAMESPACE | «shop»
Possible | expr | up{namespace=~"a|«shop»"}
Possible | run.sh | istioctl analyze -n «shop»
Possible | run.sh | kubectl create namespace «shop»
RuledOut | run.sh | grep -n «shop» a.txt
RuledOut | vault.hashicorp.com/namespace | «shop»
RuledOut | - | A pod in namespace «shop» is down
None | TEAM | «shop»
"#;

fn rows(table: &str) -> impl Iterator<Item = &str> {
    table.lines().filter(|line| !line.is_empty())
}

/// The mention that a row marks, and the index of the marked label.
fn marked(row: &str) -> (Mention, usize) {
    let (key, text) = row.split_once(" | ").unwrap();
    let text = text.replace('⏎', "\n");
    let start = text.find('«').unwrap();
    let text = text.replace(['«', '»'], "");
    let setting = Setting {
        key: key.trim_matches('-'),
        ..Setting::default()
    };
    for mention in read(
        &text,
        &setting,
        Wanted::labels(&|label| label == "db" || label == "shop"),
    ) {
        if let Some(index) = mention
            .labels
            .iter()
            .position(|label| label.span.start == start)
        {
            return (mention, index);
        }
    }
    panic!("no mention in: {row}")
}

fn as_service(row: &str) -> Certainty {
    let (mention, index) = marked(row);
    let addresses = mention.addresses();
    let address = addresses
        .iter()
        .find(|address| address.service.span == mention.labels[index].span)
        .unwrap();
    let fit = Fit {
        has_port: mention.port.as_deref() == Some("5432"),
        has_next_number: mention.next_number.as_deref() == Some("5432"),
        ..Fit::default()
    };
    mention.as_service(*address, fit)
}

#[test]
fn each_string_is_read_as_its_label_says() {
    let mut wrong = Vec::new();
    for (label, table) in [
        ("Sure", SERVICE),
        ("Possible", POSSIBLE),
        ("RuledOut", RULED_OUT),
    ] {
        for row in rows(table) {
            let got = format!("{:?}", as_service(row));
            if !got.starts_with(label) {
                wrong.push(format!("{row}: {got}, and not {label}"));
            }
        }
    }
    for row in rows(NAMESPACE) {
        let (label, rest) = row.split_once(" | ").unwrap();
        let got = format!("{:?}", marked(rest).0.as_namespace());
        if !got.contains(label) {
            wrong.push(format!("{row}: {got}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn no_start_or_end_of_a_string_makes_the_reader_panic() {
    for row in [SERVICE, POSSIBLE, RULED_OUT].into_iter().flat_map(rows) {
        let text = row.replace('⏎', "\n");
        for (at, _) in text.char_indices() {
            for part in [&text[..at], &text[at..]] {
                for mention in read(part, &Setting::default(), Wanted::labels(&|_| true)) {
                    assert!(part.get(mention.span()).is_some(), "{part}");
                }
            }
        }
    }
}
