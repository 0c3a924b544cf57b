//! The options that draw mutants by chance.

use crate::mutation::SampleSize;
use crate::mutation::catalog::Catalog;

#[derive(Clone, Debug, clap::Args)]
pub struct Draw {
    /// Take only so many mutants, or such a share of them, such as 500 or 10%
    #[arg(long, value_name = "N|P%")]
    pub sample: Option<SampleSize>,

    /// Combine N changes in each mutant
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u16).range(1..))]
    pub order: u16,

    /// Decides what --sample and --order draw
    #[arg(long, value_name = "N", default_value = "0")]
    pub seed: u64,
}

impl Draw {
    pub fn apply_to(&self, catalog: &mut Catalog) {
        catalog.draw(self.order, self.sample, self.seed);
    }
}
