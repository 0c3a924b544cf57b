//! The forms of one class that are swapped for each other, built on one constant pool.
//!
//! HotSpot renumbers the pool when a swap changes it, and has corrupted annotations in doing so.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::discards::MethodPlan;
use super::marks::Marks;
use super::sites::Numbered;
use super::{each_method, lock, probed, switched, write};
use crate::bytecode::classfile::{ClassFile, Error, Pool, Result};

pub(super) struct ClassForms {
    pub probed: Arc<[u8]>,
    pub metered: Arc<[u8]>,
    /// The numbers of the mutants that `probed` does not record.
    pub unprobed: Vec<usize>,
    /// `None` if the class has no mutants, or no room in its pool to switch them.
    pool: Option<Pool>,
    /// Each mutant's batch, by its number. `None` if its methods would put it in different ones.
    batches: HashMap<usize, Option<usize>>,
    switched: Mutex<HashMap<usize, Arc<[u8]>>>,
}

impl ClassForms {
    /// `mutants` are sorted by method.
    pub fn build(
        original: &Arc<[u8]>,
        mutants: &[Numbered],
        duties: &HashMap<usize, MethodPlan>,
        marks: &Marks,
        with_blocks: bool,
    ) -> Result<Self> {
        let mut forms = Self {
            probed: original.clone(),
            metered: original.clone(),
            unprobed: Vec::new(),
            pool: None,
            batches: HashMap::new(),
            switched: Mutex::default(),
        };
        match forms.instrument(
            &ClassFile::parse(original)?,
            mutants,
            duties,
            marks,
            with_blocks,
        ) {
            // Methods that are too large degrade by themselves, so the pool is full.
            Err(Error::TooLarge(_)) => {
                forms.unprobed = mutants.iter().map(|&(number, _)| number).collect()
            }
            done => done?,
        }
        Ok(forms)
    }

    fn instrument(
        &mut self,
        class: &ClassFile,
        mutants: &[Numbered],
        duties: &HashMap<usize, MethodPlan>,
        marks: &Marks,
        with_blocks: bool,
    ) -> Result<()> {
        let mut pool = class.pool.clone();
        let mut probed_bodies = vec![None; class.methods.len()];
        let no_duties = MethodPlan::default();
        let metered_bodies = each_method(class, |position, method| {
            let own = of_method(mutants, position);
            let metered = switched::method(method, &mut pool, &[], marks)?;
            if !own.is_empty() {
                switched::reserve(method, &mut pool, own)?;
                let unmetered = class
                    .attribute(&method.member.attributes, "Code")
                    .map(|code| &code.data);
                let size = metered
                    .as_ref()
                    .or(unmetered)
                    .map_or(0, |attribute| code_length(attribute));
                for (&(number, _), batch) in own.iter().zip(switched::batches(own, size)) {
                    let agreed = self.batches.entry(number).or_insert(Some(batch));
                    agreed.take_if(|agreed| *agreed != batch);
                }
            }
            let duties = duties.get(&position).unwrap_or(&no_duties);
            let probed = probed::method(method, &mut pool, own, duties, marks, with_blocks)?;
            if !probed.records_mutants {
                self.unprobed.extend(own.iter().map(|&(number, _)| number));
            }
            probed_bodies[position] = probed.body;
            Ok(metered)
        })?;
        // Every change calls the runtime, so a pool that has not grown means that there is none.
        if pool.count() > class.pool.count() {
            self.probed = write(class, &pool, &probed_bodies).into();
            self.metered = write(class, &pool, &metered_bodies).into();
        }
        self.pool = (!mutants.is_empty()).then_some(pool);
        Ok(())
    }

    /// The class with the batch of `mutant` behind the switch. The other arguments are as for `build`.
    pub fn switched(
        &self,
        original: &[u8],
        mutants: &[Numbered],
        mutant: usize,
        marks: &Marks,
    ) -> Result<Arc<[u8]>> {
        let batch = *self
            .batches
            .get(&mutant)
            .ok_or_else(|| self.unswitchable())?;
        let alone = || self.switched_only(original, mutants, &[mutant], marks);
        let Some(batch) = batch else {
            return alone();
        };
        // The estimate may be too low, or another mutant of the batch at fault.
        self.batch(original, mutants, batch, marks)
            .or_else(|_| alone())
    }

    pub fn is_in_first_batch(&self, mutant: usize) -> bool {
        self.batches.get(&mutant) == Some(&Some(0))
    }

    pub fn batch(
        &self,
        original: &[u8],
        mutants: &[Numbered],
        batch: usize,
        marks: &Marks,
    ) -> Result<Arc<[u8]>> {
        let mut cache = lock(&self.switched);
        if let Some(bytes) = cache.get(&batch) {
            return Ok(bytes.clone());
        }
        let class = ClassFile::parse(original)?;
        let members = mutants
            .iter()
            .filter(|(number, _)| self.batches.get(number) == Some(&Some(batch)));
        let bytes = self.switch(&class, &members.copied().collect::<Vec<_>>(), marks)?;
        // A huge method can have thousands of batches. Keep the first, and those still in use.
        cache.retain(|&batch, bytes| batch == 0 || Arc::strong_count(bytes) > 1);
        cache.insert(batch, bytes.clone());
        Ok(bytes)
    }

    /// The class with no other mutant behind the switch.
    pub fn switched_only(
        &self,
        original: &[u8],
        mutants: &[Numbered],
        chosen: &[usize],
        marks: &Marks,
    ) -> Result<Arc<[u8]>> {
        let own = mutants
            .iter()
            .filter(|&&(number, _)| chosen.contains(&number));
        self.switch(
            &ClassFile::parse(original)?,
            &own.copied().collect::<Vec<_>>(),
            marks,
        )
    }

    fn switch(&self, class: &ClassFile, mutants: &[Numbered], marks: &Marks) -> Result<Arc<[u8]>> {
        let shared = self.pool.as_ref().ok_or_else(|| self.unswitchable())?;
        let mut pool = shared.clone();
        let bodies = each_method(class, |position, method| {
            switched::method(method, &mut pool, of_method(mutants, position), marks)
        })?;
        if pool.count() != shared.count() {
            return Err(Error::invalid_code(
                "the switched form needs a constant that the other forms lack",
            ));
        }
        Ok(write(class, shared, &bodies).into())
    }

    fn unswitchable(&self) -> Error {
        match self.pool {
            None => Error::TooLarge("constant pool"),
            Some(_) => Error::invalid_code("the mutant edits no code"),
        }
    }
}

fn of_method<'a, 'm>(mutants: &'a [Numbered<'m>], position: usize) -> &'a [Numbered<'m>] {
    let before = |position| mutants.partition_point(|(_, part)| part.method_position < position);
    &mutants[before(position)..before(position + 1)]
}

/// The size of the bytecode in a `Code` attribute, which follows `max_stack` and `max_locals`.
fn code_length(attribute: &[u8]) -> usize {
    attribute[4..8]
        .iter()
        .fold(0, |length, &byte| length << 8 | usize::from(byte))
}
