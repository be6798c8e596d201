//! An old name is planted in a random spelling and place. It must follow, or the run must ask about it.

use std::cell::Cell;

use krmkit::embedded::base64;
use serde_json::{Value as Json, json};

use crate::support::Sandbox;
use crate::support::choices::{Choices, check};
use crate::support::documents::{documents, stream};

/// An old name, and what it has to become.
#[derive(Clone, Copy)]
struct Name {
    old: &'static str,
    new: &'static str,
    /// It is an address or a host, which is searched for in every field and in any letter case.
    is_address: bool,
}

const fn address(old: &'static str, new: &'static str) -> Name {
    Name {
        old,
        new,
        is_address: true,
    }
}

const NAMES: [Name; 10] = [
    Name {
        old: "orders",
        new: "qa-orders",
        is_address: false,
    },
    address("orders:5432", "qa-orders:5432"),
    address("orders:9", "qa-orders:9"),
    address("orders.shop", "qa-orders.qa"),
    address(
        "orders.shop.svc.cluster.local:5432",
        "qa-orders.qa.svc.cluster.local:5432",
    ),
    address("//orders/x", "//qa-orders/x"),
    address("pg://user:word@orders/x", "pg://user:word@qa-orders/x"),
    address(
        "http://a/?next=http://orders/",
        "http://a/?next=http://qa-orders/",
    ),
    address("store.example.com", "qa-store.example.com"),
    address(
        "https://store.example.com/a",
        "https://qa-store.example.com/a",
    ),
];

/// Texts with a place for a value. `K` is the key.
const TEXTS: [&str; 14] = [
    "@",
    "other,@",
    "K=@",
    "a=1\nK = @\nb=2\n",
    "a=1\r\nK=@\r\n",
    "\u{feff}K: '@'\n",
    "a:\n  K:\n  - other\n  - \"@\"\n",
    "{\"a\": {\"K\": [\"@\"]}}",
    "{{ template }}\nK: @ # a comment\n",
    "[pool]\nK = \"@\"\n",
    "<pool>\n  <K>@</K>\n</pool>\n",
    "<pool K=\"@\"/>",
    "#!/bin/sh\nset -e\nwait-for --K @ && serve\n",
    "settings = {\n    'K': '@',\n}\n",
];

#[derive(Clone, Copy)]
enum Spelling {
    Plain,
    Capitals,
    Percent,
    PercentTwice,
    Regex,
    Json,
}

impl Spelling {
    fn of(self, name: &str) -> String {
        match self {
            Self::Plain => name.to_owned(),
            Self::Capitals => name.replace("orders", "ORDERS").replace("store", "Store"),
            Self::Percent => name.replace(':', "%3A").replace('/', "%2F"),
            Self::PercentTwice => Self::Percent.of(name).replace('%', "%25"),
            Self::Regex => name.replace('.', "\\\\."),
            Self::Json => name.replace('/', "\\/"),
        }
    }
}

/// An object that has the text in one of its fields. The first six places are read by the app.
fn holder(place: usize, text: &str, key: &str) -> Json {
    let container =
        |fields: Json| json!({"apiVersion": "v1", "kind": "Pod", "spec": {"containers": [fields]}});
    match place {
        0 => json!({"apiVersion": "v1", "kind": "ConfigMap", "data": {key: text}}),
        1 => {
            json!({"apiVersion": "v1", "kind": "ConfigMap", "binaryData": {key: base64::encode(text)}})
        }
        2 => json!({"apiVersion": "v1", "kind": "Secret", "data": {key: base64::encode(text)}}),
        3 => container(json!({"name": "app", "env": [{"name": key, "value": text}]})),
        4 => container(json!({"name": "app", "command": ["serve"], "args": [text]})),
        5 => {
            json!({"apiVersion": "example.test/v1", "kind": "Pool", "spec": {"settings": [{key: text}]}})
        }
        6 => {
            json!({"apiVersion": "example.test/v1", "kind": "Pool", "spec": {"members": {text: 1}}})
        }
        _ => {
            json!({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"annotations": {key: text}}})
        }
    }
}

/// The input's holder, and what it has to become.
fn planted(choices: &mut Choices) -> [Json; 2] {
    let name = choices.pick(NAMES);
    let mut spelling = Spelling::Plain;
    if name.is_address {
        use Spelling::{Capitals, Json, Percent, PercentTwice, Plain, Regex};
        spelling = choices.pick([Plain, Capitals, Percent, PercentTwice, Regex, Json]);
    }
    let key = choices.pick(["backend", "host", "PRIMARY", "url", "peers"]);
    let text = choices.pick(TEXTS).replace('K', key);
    let place = choices.usize(..if name.is_address { 8 } else { 6 });
    // A new name is written in lower case.
    let new = if matches!(spelling, Spelling::Capitals) {
        name.new.to_owned()
    } else {
        spelling.of(name.new)
    };
    [spelling.of(name.old), new].map(|name| holder(place, &text.replace('@', &name), key))
}

#[test]
fn an_old_name_follows_or_is_asked_about() {
    let followed = Cell::new(0);
    let asked = Cell::new(0);
    check(500, 12, |choices| {
        let [mut old, mut new] = planted(choices);
        old["metadata"]["name"] = "holder".into();
        old["metadata"]["namespace"] = "shop".into();
        new["metadata"]["name"] = "qa-holder".into();
        new["metadata"]["namespace"] = "qa".into();
        let metadata = json!({"name": "orders", "namespace": "shop"});
        let service = json!({"apiVersion": "v1", "kind": "Service", "metadata": metadata, "spec": {"ports": [{"port": 5432}]}});
        let rules = json!([{"host": "store.example.com"}]);
        let ingress = json!({"apiVersion": "networking.k8s.io/v1", "kind": "Ingress", "metadata": metadata, "spec": {"rules": rules}});

        let words = [
            "krm-prefix",
            "prefix=qa-",
            "names=true",
            "hosts=true",
            "namespace=qa",
        ];
        let outcome = Sandbox::new().run(&words, stream(&[old.clone(), service, ingress]));
        if outcome.code == Some(0) {
            assert_eq!(documents(&outcome.stdout)[0], new, "{old}");
            followed.update(|count| count + 1);
        } else {
            outcome.fails_with(&["/holder: ", "[possible-reference]"]);
            asked.update(|count| count + 1);
        }
    });
    // A run that always asked would pass too, and be of no use.
    assert!(
        followed.get() > asked.get() && asked.get() > 20,
        "{followed:?} {asked:?}"
    );
}
