//! Builds a method's new code from its old code and inserted instructions, and moves its tables.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::bytecode::analysis::frames::{self, FrameState};
use crate::bytecode::classfile::{
    AnnotationTarget, ClassFile, Code, Error, Frame, Handler, Instruction, Label, Line,
    LocalVariable, Locals, Member, Pool, Result, Type, TypeAnnotation, op,
};

/// A method with code, and the class that it belongs to.
#[derive(Clone, Copy)]
pub(super) struct MethodBody<'a> {
    pub class: &'a ClassFile,
    pub member: &'a Member,
    pub code: &'a Code,
}

impl<'a> MethodBody<'a> {
    pub fn name(&self) -> &'a str {
        self.member.name(&self.class.pool)
    }
}

/// The caller visits every old position in order: [`Self::begin`], anything to insert, and
/// [`Self::keep`] unless the instruction is replaced. A jump to an old position lands before what
/// was inserted there. What is emitted before the first `begin` runs once, on entry.
pub(super) struct Splice<'a> {
    pub method: MethodBody<'a>,
    pub pool: &'a mut Pool,
    instructions: Vec<Instruction>,
    /// For each old position, the new position at which it begins.
    starts: Vec<Label>,
    /// For each old position, where its own instruction went.
    kept: Vec<Option<Label>>,
    /// Old positions in the middle of a replaced run.
    swallowed: BTreeSet<Label>,
    skips: Vec<Skip>,
    /// New positions of calls that throw on overrun.
    meter_calls: Vec<Label>,
    extra_stack: usize,
    extra_locals: u16,
    has_lasting_int: bool,
}

/// A jump over inserted code, between new positions that both have the state of the old `position`.
struct Skip {
    from: Label,
    to: Label,
    position: Label,
}

impl<'a> Splice<'a> {
    pub fn new(method: MethodBody<'a>, pool: &'a mut Pool) -> Self {
        let length = method.code.instructions.len();
        Self {
            method,
            pool,
            instructions: Vec::with_capacity(2 * length),
            starts: Vec::with_capacity(length + 1),
            kept: vec![None; length],
            swallowed: BTreeSet::new(),
            skips: Vec::new(),
            meter_calls: Vec::new(),
            extra_stack: 0,
            extra_locals: 0,
            has_lasting_int: false,
        }
    }

    /// Moves on to the next old position.
    pub fn begin(&mut self) {
        self.starts.push(self.instructions.len());
    }

    /// Moves past the next old position, which is in the middle of a replaced run.
    pub fn swallow(&mut self) {
        self.swallowed.insert(self.starts.len());
        self.begin();
    }

    /// Copies the instruction at the current old position.
    pub fn keep(&mut self) {
        let position = self.starts.len() - 1;
        self.kept[position] = Some(self.instructions.len());
        self.emit(self.method.code.instructions[position].clone());
    }

    /// Its targets are old positions.
    pub fn emit(&mut self, instruction: Instruction) {
        self.instructions.push(instruction);
    }

    /// Notes that the instruction just emitted throws when the loop budget is spent.
    pub fn note_meter_call(&mut self) {
        self.meter_calls.push(self.instructions.len() - 1);
    }

    /// Pops an int, and runs what `body` emits only if it is not 0. The body must not fall through.
    pub fn if_true(&mut self, body: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let (from, position) = (self.instructions.len(), self.starts.len() - 1);
        self.emit(Instruction::Simple(op::NOP));
        body(self)?;
        self.skips.push(Skip {
            from,
            to: self.instructions.len(),
            position,
        });
        Ok(())
    }

    /// Makes room for `slots` more on the stack than the old code needs.
    pub fn reserve_stack(&mut self, slots: usize) {
        self.extra_stack = self.extra_stack.max(slots);
    }

    /// The first of `slots` locals that the old code does not use.
    pub fn scratch_locals(&mut self, slots: u16) -> Result<u16> {
        let (own, lasting) = (self.method.code.max_locals, self.has_lasting_int.into());
        let extra = slots.saturating_add(lasting);
        self.extra_locals = self.extra_locals.max(extra);
        own.checked_add(extra)
            .map(|_| own + lasting)
            .ok_or(Error::TooLarge("number of locals"))
    }

    /// Pops an `int` into a new local that every frame keeps. Call it once, on entry.
    pub fn store_lasting_int(&mut self) -> Result<u16> {
        let (opcode, slot) = (op::ISTORE, self.scratch_locals(1)?);
        self.emit(Instruction::Local { opcode, slot });
        self.has_lasting_int = true;
        Ok(slot)
    }

    /// The new `Code` attribute, or `None` if nothing has changed.
    pub fn finish(mut self) -> Result<Option<Vec<u8>>> {
        if self.instructions.len() == self.kept.len() && self.kept.iter().all(Option::is_some) {
            return Ok(None);
        }
        let mut code = self.build()?;
        loop {
            match code.encode(self.pool) {
                Err(Error::JumpsTooFar(far)) => {
                    code = widen(
                        MethodBody {
                            code: &code,
                            ..self.method
                        },
                        &far,
                        self.pool,
                    )?
                }
                encoded => return encoded.map(Some),
            }
        }
    }

    fn build(&mut self) -> Result<Code> {
        let old = self.method.code;
        self.begin();
        // Each instruction takes at least a byte, and this spares the work on a hopeless method.
        if self.instructions.len() > usize::from(u16::MAX) {
            return Err(Error::TooLarge("method"));
        }
        let (handlers, handler_positions) = self.handlers()?;
        let landings = self.resolve_jumps()?;
        let max_stack = usize::from(old.max_stack) + self.extra_stack;
        Ok(Code {
            max_stack: max_stack.try_into().map_err(|_| Error::TooLarge("stack"))?,
            max_locals: old.max_locals + self.extra_locals,
            frames: match self.frames(landings) {
                // The JVM infers the types of a version 50 method whose table is of no use.
                Err(Error::InvalidCode(_)) if self.method.class.major_version == 50 => Vec::new(),
                frames => frames?,
            },
            handlers,
            lines: self.lines(),
            variables: self.variables(&old.variables),
            variable_types: self.variables(&old.variable_types),
            visible_annotations: self.annotations(&old.visible_annotations, &handler_positions),
            invisible_annotations: self.annotations(&old.invisible_annotations, &handler_positions),
            table_names: old.table_names.clone(),
            instructions: std::mem::take(&mut self.instructions),
        })
    }

    fn landing(&self, position: Label) -> Result<Label> {
        if position >= self.kept.len() || self.swallowed.contains(&position) {
            return Err(Error::invalid_code(
                "a jump leads into a replaced run, or out of the method",
            ));
        }
        Ok(self.starts[position])
    }

    /// Points jumps at new positions, and returns the old positions that need a frame.
    fn resolve_jumps(&mut self) -> Result<BTreeSet<Label>> {
        let mut landings = BTreeSet::new();
        let mut instructions = std::mem::take(&mut self.instructions);
        for target in instructions.iter_mut().flat_map(Instruction::targets_mut) {
            landings.insert(*target);
            *target = self.landing(*target)?;
        }
        for skip in &self.skips {
            instructions[skip.from] = Instruction::Jump {
                opcode: op::IFEQ,
                target: skip.to,
            };
        }
        // Code that an edit has made dead needs a frame too.
        landings.extend((1..self.kept.len()).filter(|position| {
            !instructions[self.starts[*position] - 1].falls_through()
                && !self.swallowed.contains(position)
        }));
        self.instructions = instructions;
        Ok(landings)
    }

    fn frames(&mut self, mut positions: BTreeSet<Label>) -> Result<Vec<Frame>> {
        let MethodBody {
            class,
            member,
            code,
        } = self.method;
        if !frames::uses_frames(class, code) {
            return Ok(Vec::new());
        }
        positions.extend(code.frames.iter().map(|frame| frame.at));
        if positions.len() == code.frames.len()
            && self.skips.is_empty()
            && self.swallowed.is_empty()
            && !self.has_lasting_int
        {
            return Ok(code
                .frames
                .iter()
                .map(|frame| self.moved_frame(frame))
                .collect());
        }
        // Pairs of a new position and the old position whose state it has.
        let mut places: Vec<_> = (positions
            .difference(&self.swallowed)
            .map(|&old| (self.starts[old], old)))
        .chain(self.skips.iter().map(|skip| (skip.to, skip.position)))
        .collect();
        places.sort_unstable();
        positions.extend(self.skips.iter().map(|skip| skip.position));
        let states = frames::simulate(class, member, code, self.pool, |old| {
            positions.contains(&old)
        })?;
        let mut previous = states.entry.clone();
        let table = places.into_iter().map(|(at, old)| {
            let FrameState { locals, stack } = &states.at[&old];
            let state = FrameState {
                locals: self.with_lasting_int(self.moved_types(locals)).into(),
                stack: self.moved_types(stack),
            };
            let frame = frames::frame(at, &state, &previous);
            previous = state.locals;
            frame
        });
        Ok(table.collect())
    }

    fn with_lasting_int(&self, mut locals: Vec<Type>) -> Vec<Type> {
        if self.has_lasting_int {
            let is_wide = |item: &&Type| matches!(item, Type::Long | Type::Double);
            let wide = locals.iter().filter(is_wide).count();
            locals.resize(
                usize::from(self.method.code.max_locals).saturating_sub(wide),
                Type::Top,
            );
            locals.push(Type::Int);
        }
        locals
    }

    fn moved_frame(&self, frame: &Frame) -> Frame {
        let locals = match &frame.locals {
            Locals::Append(types) => Locals::Append(self.moved_types(types)),
            Locals::Full(types) => Locals::Full(self.moved_types(types)),
            other => other.clone(),
        };
        Frame {
            at: self.starts[frame.at],
            locals,
            stack: self.moved_types(&frame.stack),
        }
    }

    fn moved_types(&self, types: &[Type]) -> Vec<Type> {
        let moved = types.iter().map(|&item| match item {
            Type::Uninitialized(at) => {
                Type::Uninitialized(self.kept[at].unwrap_or(self.starts[at]))
            }
            other => other,
        });
        moved.collect()
    }

    /// The new handlers, and the new position of each old one that is left.
    ///
    /// A handler does not cover meter calls at or after its own start: it would catch the overrun,
    /// reach the same call and spin.
    fn handlers(&self) -> Result<(Vec<Handler>, Vec<Option<u16>>)> {
        let (mut handlers, mut positions) = (Vec::new(), Vec::new());
        for handler in &self.method.code.handlers {
            let is_replaced = |position: Label| self.kept[position].is_none();
            if self.swallowed.contains(&handler.target) && handler.range.clone().all(is_replaced) {
                positions.push(None);
                continue;
            }
            let first = handlers.len();
            let (mut start, end) = (
                self.starts[handler.range.start],
                self.starts[handler.range.end],
            );
            let calls_before = |label| self.meter_calls.partition_point(|&call| call < label);
            let exposed_from = start.max(self.starts[handler.target]).min(end);
            for &gap in self.meter_calls[calls_before(exposed_from)..calls_before(end)]
                .iter()
                .chain([&end])
            {
                if start < gap {
                    handlers.push(Handler {
                        range: start..gap,
                        target: self.landing(handler.target)?,
                        ..*handler
                    });
                }
                start = gap + 1;
            }
            let count =
                u16::try_from(handlers.len()).map_err(|_| Error::TooLarge("exception table"))?;
            positions.push(Some(first as u16).filter(|&first| first < count));
        }
        Ok((handlers, positions))
    }

    /// The first line and the parameters cover the code that runs on entry too.
    fn debug_position(&self, position: Label) -> Label {
        if position == 0 {
            0
        } else {
            self.starts[position]
        }
    }

    fn debug_range(&self, range: &Range<Label>) -> Option<Range<Label>> {
        let moved = self.debug_position(range.start)..self.debug_position(range.end);
        (moved.start < self.instructions.len()).then_some(moved)
    }

    fn lines(&self) -> Vec<Line> {
        let lines = &self.method.code.lines;
        // Of the entries that a replaced run pushes onto one instruction, the last is its line.
        let line_starts: BTreeSet<_> = lines.iter().map(|line| line.start).collect();
        let is_overtaken = |line: &Line| {
            let next = line_starts.range(line.start + 1..).next();
            next.is_some_and(|&next| self.starts[next] == self.starts[line.start])
        };
        (lines.iter().filter(|line| !is_overtaken(line)))
            .map(|line| Line {
                start: self.debug_position(line.start),
                ..*line
            })
            .filter(|line| line.start < self.instructions.len())
            .collect()
    }

    fn variables(&self, variables: &[LocalVariable]) -> Vec<LocalVariable> {
        // Ranges that have shrunk to nothing could become duplicates, which the JVM refuses.
        let moved = variables.iter().filter_map(|variable| {
            let range = self.debug_range(&variable.range)?;
            (range.is_empty() == variable.range.is_empty())
                .then_some(LocalVariable { range, ..*variable })
        });
        moved.collect()
    }

    fn annotations(
        &self,
        annotations: &[TypeAnnotation],
        handlers: &[Option<u16>],
    ) -> Vec<TypeAnnotation> {
        let moved = annotations.iter().filter_map(|annotation| {
            let target = match &annotation.target {
                AnnotationTarget::Variable(ranges) => AnnotationTarget::Variable(
                    ranges
                        .iter()
                        .filter_map(|(range, slot)| Some((self.debug_range(range)?, *slot)))
                        .collect(),
                ),
                AnnotationTarget::Handler(old) => {
                    AnnotationTarget::Handler((*handlers.get(usize::from(*old))?)?)
                }
                AnnotationTarget::Instruction(at) => AnnotationTarget::Instruction(self.kept[*at]?),
            };
            Some(TypeAnnotation {
                target,
                ..annotation.clone()
            })
        });
        moved.collect()
    }
}

/// Turns each conditional jump in `far`, which is sorted, into its opposite over a `goto`.
fn widen(method: MethodBody, far: &[Label], pool: &mut Pool) -> Result<Code> {
    let mut splice = Splice::new(method, pool);
    for (position, instruction) in method.code.instructions.iter().enumerate() {
        splice.begin();
        match (instruction, op::negated(instruction.opcode())) {
            (&Instruction::Jump { target, .. }, Some(opcode))
                if far.binary_search(&position).is_ok() =>
            {
                splice.emit(Instruction::Jump {
                    opcode,
                    target: position + 1,
                });
                splice.emit(Instruction::Jump {
                    opcode: op::GOTO,
                    target,
                });
            }
            _ => splice.keep(),
        }
    }
    splice.build()
}
