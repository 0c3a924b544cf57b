//! Puts mutants into groups such that each is in one without any given other.

/// The most that 7 groups serve. More mutants that pass one by one mostly fail together, and halving
/// their groups then costs more than smaller groups would have.
const MOST_IN_HALVES: usize = 35;
/// About as many survivors as lie close together in the code.
const WIDEST_GRID: usize = 12;

pub(super) fn separating_groups(mut mutants: Vec<usize>) -> Vec<Vec<usize>> {
    mutants.sort_unstable();
    let groups = match mutants.len() <= MOST_IN_HALVES {
        true => in_halves(&mutants),
        false => in_a_grid(&mutants),
    };
    groups.into_iter().filter(|it| !it.is_empty()).collect()
}

/// The fewest groups. Each mutant joins half of them, and no two the same half, so 7 serve 35 mutants.
fn in_halves(mutants: &[usize]) -> Vec<Vec<usize>> {
    let choices = |count: u32| (1..1u64 << count).filter(move |it| it.count_ones() == count / 2);
    let fits = |&count: &u32| choices(count).nth(mutants.len() - 1).is_some();
    let Some(count) = (2..mutants.len() as u32).find(fits) else {
        return mutants.iter().map(|&it| vec![it]).collect();
    };
    let group = |place| {
        let members = mutants.iter().zip(choices(count));
        let members = members.filter(|(_, half)| half >> place & 1 == 1);
        Vec::from_iter(members.map(|(&it, _)| it))
    };
    (0..count).map(group).collect()
}

/// Each mutant joins one group for each dimension. The first digit of its place shifts the others, so that
/// neighbours in the code share no group. They are the likeliest to hide each other or to fail together.
fn in_a_grid(mutants: &[usize]) -> Vec<Vec<usize>> {
    let dimensions = (mutants.len() - 1).ilog(WIDEST_GRID) + 1;
    let fits = |width: &usize| width.pow(dimensions) >= mutants.len();
    let width = (2..WIDEST_GRID).find(fits).unwrap_or(WIDEST_GRID);
    let mut groups = vec![Vec::new(); dimensions as usize * width];
    for (place, &mutant) in mutants.iter().enumerate() {
        for (dimension, own) in (0..).zip(groups.chunks_mut(width)) {
            let shift = if dimension == 0 {
                0
            } else {
                place / width.pow(dimension)
            };
            own[(place + shift) % width].push(mutant);
        }
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_groups_keep_each_mutant_apart_from_every_other() {
        for count in (1..=110).chain([144, 145, 450]) {
            let groups = separating_groups((0..count).collect());
            for one in 0..count {
                let own = Vec::from_iter(groups.iter().filter(|it| it.contains(&one)));
                let is_in_all = |other: &&usize| own.iter().all(|it| it.contains(other));
                assert_eq!(Vec::from_iter(own[0].iter().filter(is_in_all)), [&one]);
            }
        }
    }

    #[test]
    fn there_are_few_groups() {
        let groups = |count| separating_groups((0..count).collect()).len();
        assert_eq!([1, 3, 6, 35, 100, 1000].map(groups), [1, 3, 4, 7, 20, 30]);
    }
}
