//! The names by which this server may be called.

use base::store;
use std::{
    collections::BTreeSet,
    env,
    net::{Ipv4Addr, Ipv6Addr},
    path::Path,
    str::FromStr,
};

const LONGEST_NAME: usize = 253;
const SYSTEM_FILE_LIMIT_MIB: u64 = 16;

/// A DNS name, in lower case and with no final dot.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct HostName(String);

impl FromStr for HostName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.strip_suffix('.').unwrap_or(text);
        let is_label = |label: &str| {
            !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
        };
        if name.len() > LONGEST_NAME || !name.split('.').all(is_label) {
            return Err("write one name in ASCII, such as valley.example.org, with no http://, port or *".into());
        }
        Ok(Self(name.to_ascii_lowercase()))
    }
}

pub struct OwnHosts(BTreeSet<HostName>);

impl OwnHosts {
    /// It asks no name server, which could hold up the start on a computer that is offline.
    pub fn of_this_computer(allowed: &[HostName]) -> Self {
        let read = |path: &str| {
            let bytes = store::read_bytes(Path::new(path), SYSTEM_FILE_LIMIT_MIB).unwrap_or_default();
            String::from_utf8_lossy(&bytes).into_owned()
        };
        // Windows has no resolv.conf, and gives its domain in a variable.
        let windows_domain = env::var("USERDNSDOMAIN").unwrap_or_default();
        let resolv_conf = format!("{}\ndomain {windows_domain}", read("/etc/resolv.conf"));
        let mut own = Self::named(&gethostname::gethostname().to_string_lossy(), &read("/etc/hosts"), &resolv_conf);
        own.0.extend(allowed.iter().cloned());
        own
    }

    /// The short name counts only under a domain that the system gives, since anyone can make `short.their.domain`.
    fn named(hostname: &str, hosts_file: &str, resolv_conf: &str) -> Self {
        let short = first_label(hostname);
        let listed = hosts_file.lines().flat_map(|line| words(line).skip(1));
        let listed = listed.filter(|name| first_label(name).eq_ignore_ascii_case(short));
        let searches = resolv_conf.lines().filter(|line| matches!(words(line).next(), Some("search" | "domain")));
        let domains = searches.flat_map(|line| words(line).skip(1)).chain(["local"]);
        let names = listed.chain([hostname, short]).map(str::to_owned);
        let names = names.chain(domains.map(|domain| format!("{short}.{domain}")));
        Self(names.filter_map(|name| name.parse().ok()).collect())
    }

    /// Any address will do: no stranger can rebind one, and a forwarded port comes under the router's.
    pub fn contains(&self, host: &str) -> bool {
        if let Some(bracketed) = host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            let without_zone = bracketed.split('%').next().unwrap_or_default();
            return without_zone.parse::<Ipv6Addr>().is_ok();
        }
        let is_own = |name: HostName| self.0.contains(&name) || name.0.rsplit('.').next() == Some("localhost");
        host.parse::<Ipv4Addr>().is_ok() || host.parse().is_ok_and(is_own)
    }
}

fn first_label(name: &str) -> &str {
    name.split('.').next().unwrap_or_default()
}

/// Those before any comment.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(['#', ';']).next().unwrap_or_default().split_whitespace()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_full_name_comes_from_the_host_name_the_hosts_file_or_the_search_domains() {
        let hosts_file = "127.0.1.1\tLab.hosts.example lab # lab.comment.example\n0.0.0.0 adverts.example\n";
        let resolv_conf = "; search old.example\nnameserver 192.0.2.1\nsearch a.example b.example. .\ndomain c.example";
        let own = OwnHosts::named("LAB.school.example", hosts_file, resolv_conf);
        assert!(own.contains("lab"));
        for domain in ["local", "school.example", "hosts.example", "a.example", "b.example", "c.example."] {
            assert!(own.contains(&format!("lab.{domain}")), "{domain}");
        }
        for name in ["lab.comment.example", "lab.old.example", "adverts.example", "a.example", "lab.192.0.2.1", ""] {
            assert!(!own.contains(name), "{name}");
        }
    }
}
