//! What a copy would share with production. That is the user's decision, and never a default.

mod credentials;
mod jobs;
mod ledger;
mod owners;
mod stores;

pub use ledger::Ledger;

use super::plan::Plan;
use super::settings::Settings;
use crate::graph::Options;
use crate::resource::Resources;

/// Puts each question to the ledger. `original` is the input without the config's own changes.
pub fn ask(
    plan: &Plan<'_, '_>,
    settings: &Settings,
    original: &Resources,
    options: Options<'_>,
    ledger: &mut Ledger<'_>,
) {
    let accepted_stores = stores::ask(plan, original, options, ledger);
    owners::ask(plan, ledger);
    let accepted_credentials = credentials::ask(plan, settings, ledger);
    jobs::ask(
        plan,
        settings,
        &accepted_stores,
        &accepted_credentials,
        ledger,
    );
}
