//! The ways to read a name as an address in the cluster's DNS.

use super::mention::{Label, Mention};

/// What follows the namespace.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Domain {
    None,
    /// `.svc`, which leaves no doubt.
    Cluster,
    /// A placeholder, which may be the cluster's domain or a public one.
    Placeholder,
}

/// Which of a name's labels are the pod's, the Service's and the namespace's.
#[derive(Clone, Copy, Debug)]
pub struct Address<'m> {
    pub pod: Option<&'m Label>,
    pub service: &'m Label,
    pub namespace: Option<&'m Label>,
    pub domain: Domain,
}

impl<'m> Address<'m> {
    fn new(
        pod: Option<&'m Label>,
        service: &'m Label,
        namespace: Option<&'m Label>,
        domain: Domain,
    ) -> Self {
        Self {
            pod,
            service,
            namespace,
            domain,
        }
    }

    /// Its namespace in lower case, if that is written out.
    pub fn literal_namespace(&self) -> Option<String> {
        self.namespace
            .filter(|label| label.is_literal())
            .map(|label| label.text.to_ascii_lowercase())
    }

    /// Whether it is this Service, which is given as `service` or as `service.namespace`.
    pub fn is(&self, name: &str) -> bool {
        let (service, namespace) = name.split_once('.').unwrap_or((name, ""));
        let own_namespace = self.namespace.map_or("", |label| &label.text);
        self.service.text.eq_ignore_ascii_case(service)
            && own_namespace.eq_ignore_ascii_case(namespace)
    }
}

impl Mention {
    fn index_of(&self, label: &str) -> Option<usize> {
        self.labels
            .iter()
            .skip(1)
            .position(|own| own.text.eq_ignore_ascii_case(label))
            .map(|index| index + 1)
    }

    /// Each way to read it, the likelier first. `a.b` is a Service in a namespace, or a pod behind a Service.
    pub fn addresses(&self) -> Vec<Address<'_>> {
        let labels = &self.labels[..];
        if let Some(index) = labels
            .iter()
            .skip(2)
            .position(|label| label.text.eq_ignore_ascii_case("svc"))
        {
            let pod = index.checked_sub(1).map(|pod| &labels[pod]);
            return vec![Address::new(
                pod,
                &labels[index],
                Some(&labels[index + 1]),
                Domain::Cluster,
            )];
        }
        let mut addresses = Vec::new();
        match labels {
            [a] => addresses.push(Address::new(None, a, None, Domain::None)),
            [a, b] => {
                addresses.push(Address::new(None, a, Some(b), Domain::None));
                addresses.push(Address::new(Some(a), b, None, Domain::None));
            }
            [a, b, c] => addresses.push(Address::new(Some(a), b, Some(c), Domain::None)),
            _ => {}
        }
        match labels {
            [a, b, ..] if !b.is_literal() && labels.len() > 2 => {
                addresses.push(Address::new(None, a, Some(b), Domain::Placeholder))
            }
            [a, b, c, ..] if !c.is_literal() => {
                addresses.push(Address::new(None, a, Some(b), Domain::Placeholder))
            }
            [a, b, c, d, ..] if !d.is_literal() => {
                addresses.push(Address::new(Some(a), b, Some(c), Domain::Placeholder))
            }
            _ => {}
        }
        addresses
    }

    /// The namespace in a domain that names no Service: `$(NAME).shop.svc`, `shop.svc.cluster.local` or a pod's record.
    pub fn namespace_of_domain(&self) -> Option<&Label> {
        let labels = &self.labels[..];
        if let Some(pod) = self.index_of("pod")
            && labels
                .get(pod + 1)
                .is_some_and(|next| next.text == "cluster")
        {
            return Some(&labels[pod - 1]);
        }
        let svc = self.index_of("svc")?;
        let is_domain = match svc {
            // Alone, `shop.svc` may be a file or a package.
            1 => labels
                .get(2)
                .is_some_and(|next| next.text == "cluster" || !next.is_literal()),
            _ => !labels[svc - 2].is_literal(),
        };
        is_domain.then(|| &labels[svc - 1])
    }
}
