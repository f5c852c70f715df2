//! What a designer who knows Rust would write instead of using the toolkit: one loop for one scenario, every die
//! rolled, no allocation, all cores.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;
use std::array::from_fn;

const BATCH: u64 = 10_000;
const MAX_ROUNDS: usize = 100;

/// Won, length in rounds or uses, damage taken.
type Trial = (bool, usize, usize);

fn d(rng: &mut Pcg64Mcg, sides: i32) -> i32 {
    rng.random_range(1..=sides)
}

fn roll_usage(rng: &mut Pcg64Mcg, die: &mut i32) {
    if *die > 0 && d(rng, *die) <= 2 {
        *die = match *die {
            20 => 12,
            4 => 0,
            sides => sides - 2,
        };
    }
}

fn usage(rng: &mut Pcg64Mcg) -> Trial {
    let (mut die, mut uses) = (20, 0);
    while die > 0 {
        roll_usage(rng, &mut die);
        uses += 1;
    }
    (false, uses, 0)
}

fn weakest(hp: &[i32]) -> Option<usize> {
    (0..hp.len()).filter(|&i| hp[i] > 0).min_by_key(|&i| hp[i])
}

fn anyone(rng: &mut Pcg64Mcg, hp: &[i32]) -> usize {
    let standing = hp.iter().filter(|&&hp| hp > 0).count();
    let nth = if standing > 1 { rng.random_range(0..standing) } else { 0 };
    (0..hp.len()).filter(|&i| hp[i] > 0).nth(nth).unwrap()
}

/// The natural roll, and whether it passed.
fn test(rng: &mut Pcg64Mcg, score: i32, doom: &mut i32) -> (i32, bool) {
    let mut roll = d(rng, 20);
    if *doom == 0 {
        roll = roll.max(d(rng, 20));
    }
    if roll == 20 {
        roll_usage(rng, doom);
    }
    (roll, roll == 1 || (roll < 20 && roll < score))
}

fn doom<const H: usize, const F: usize>(rng: &mut Pcg64Mcg) -> Trial {
    let (mut hp, mut doom, mut foes) = ([12; H], [6; H], [10; F]);
    let initiative: [_; H] = from_fn(|i| test(rng, 10, &mut doom[i]));
    let end = |won, round, hp: &[i32; H]| (won, round, 12 * H - hp.iter().sum::<i32>() as usize);
    for round in 1..=MAX_ROUNDS {
        for early in [true, false] {
            for i in (0..H).filter(|&i| initiative[i].1 == early && hp[i] > 0) {
                let actions = match (round, initiative[i].0) {
                    (1, 1) => 3,
                    (1, 20) => 1,
                    _ => 2,
                };
                for action in 0..actions {
                    if action > 0 && doom[i] < 6 {
                        break;
                    }
                    let (roll, hit) = test(rng, 12, &mut doom[i]);
                    if action > 0 {
                        roll_usage(rng, &mut doom[i]);
                    }
                    if hit {
                        let target = weakest(&foes).unwrap();
                        foes[target] -= d(rng, 6) + if roll == 1 { 6 } else { 0 };
                        if foes.iter().all(|&hp| hp <= 0) {
                            return end(true, round, &hp);
                        }
                    }
                }
            }
            for _ in foes.iter().filter(|&&hp| early && hp > 0) {
                let i = anyone(rng, &hp);
                let (roll, parried) = test(rng, 12, &mut doom[i]);
                if !parried {
                    hp[i] = (hp[i] - if roll == 20 { 5 } else { 4 }).max(0);
                    if hp.iter().all(|&hp| hp == 0) {
                        return end(false, round, &hp);
                    }
                }
            }
        }
    }
    end(false, MAX_ROUNDS, &hp)
}

fn successes(rng: &mut Pcg64Mcg, dice: i32, target: i32) -> i32 {
    (0..dice).filter(|_| d(rng, 10) >= target).count() as i32
}

/// `N` fighters, the first half travellers who dodge and the rest bandits who parry.
fn pool<const N: usize>(rng: &mut Pcg64Mcg) -> Trial {
    const STR: [i32; 2] = [8, 9];
    const DEX: [i32; 2] = [10, 9];
    const SPD: [i32; 2] = [9, 7];
    const CON: [i32; 2] = [8, 7];
    let half = N / 2;
    let enemies = |i: usize| if i < half { half..N } else { 0..half };
    let doubles = |a: i32, b: i32| a > b && a >= 2 * b;
    let mut hp: [i32; N] = from_fn(|i| 10 + CON[i / half]);
    let (mut staggered, mut taken) = ([false; N], 0);
    let speed: [_; N] = from_fn(|i| (successes(rng, SPD[i / half], 6), rng.random::<u32>()));
    let twice: [_; N] = from_fn(|i| enemies(i).all(|j| doubles(speed[i].0, speed[j].0)));
    let mut order: [usize; N] = from_fn(|i| i);
    order.sort_unstable_by_key(|&i| std::cmp::Reverse(speed[i]));
    for round in 1..=MAX_ROUNDS {
        for i in order {
            if std::mem::take(&mut staggered[i]) {
                continue;
            }
            let side = i / half;
            for _ in 0..=usize::from(twice[i]) {
                if hp[i] <= 0 {
                    break;
                }
                let j =
                    if side == 0 { half + weakest(&hp[half..]).unwrap() } else { anyone(rng, &hp[..half]) };
                let attack = successes(rng, DEX[side], 6);
                let defence = successes(rng, if side == 0 { DEX[1] } else { 11 }, 6);
                let (victim, damage) = if defence <= attack {
                    (j, successes(rng, STR[side], 6) + 2)
                } else if side == 0 {
                    (j, successes(rng, STR[0], 6) + 2 - successes(rng, STR[1], 2))
                } else if doubles(defence, attack) {
                    (i, successes(rng, STR[0], 6) + 2)
                } else {
                    continue;
                };
                if damage <= 0 {
                    continue;
                }
                staggered[j] |= victim == j;
                if victim < half {
                    taken += damage.min(hp[victim]) as usize;
                }
                hp[victim] -= damage;
                if damage >= CON[victim / half] && d(rng, 100) > 50 {
                    hp[victim] = 0;
                }
                if enemies(N - 1 - victim).all(|k| hp[k] <= 0) {
                    return (victim >= half, round, taken);
                }
            }
        }
    }
    (false, MAX_ROUNDS, taken)
}

/// `H` fighters against the other `N - H`, who are orcs. All go for the weakest.
fn d20<const H: usize, const N: usize>(rng: &mut Pcg64Mcg) -> Trial {
    const NEEDS: [i32; 2] = [13 - 5, 16 - 5];
    const DIE: [i32; 2] = [8, 12];
    let mut hp: [i32; N] = from_fn(|i| if i < H { 12 } else { 15 });
    // The initiative, then a lot for ties, then who it is.
    let mut order: [u32; N] = from_fn(|i| {
        ((d(rng, 20) as u32 + u32::from(i < H)) << 27) | (rng.random::<u32>() >> 9 << 4) | i as u32
    });
    order.sort_unstable();
    let mut standing = [H, N - H];
    for round in 1.. {
        for i in order.iter().rev().map(|&key| (key & 15) as usize) {
            if hp[i] == 0 {
                continue;
            }
            let (side, face) = (usize::from(i >= H), d(rng, 20));
            if face < NEEDS[side] {
                continue;
            }
            let j = if side == 0 { H + weakest(&hp[H..]).unwrap() } else { weakest(&hp[..H]).unwrap() };
            let damage = d(rng, DIE[side]) + 3 + if face == 20 { d(rng, DIE[side]) } else { 0 };
            hp[j] = (hp[j] - damage).max(0);
            standing[1 - side] -= usize::from(hp[j] == 0);
            if standing[1 - side] == 0 {
                return (side == 0, round, 12 * H - hp[..H].iter().sum::<i32>() as usize);
            }
        }
    }
    unreachable!()
}

/// Wins, then a histogram of lengths, then one of damage taken.
type Tally = [u64; 1 + 256 + 128];

fn simulate(trials: u64, trial: impl Fn(&mut Pcg64Mcg) -> Trial + Sync) -> Tally {
    let batch = |index: u64| {
        let (mut rng, mut tally) = (Pcg64Mcg::seed_from_u64(index), [0; _]);
        for _ in 0..BATCH.min(trials - index * BATCH) {
            let (won, length, taken) = trial(&mut rng);
            tally[0] += u64::from(won);
            tally[1 + length.min(255)] += 1;
            tally[257 + taken] += 1;
        }
        tally
    };
    (0..trials.div_ceil(BATCH))
        .into_par_iter()
        .map(batch)
        .reduce(|| [0; _], |a: Tally, b| from_fn(|i| a[i] + b[i]))
}

/// Plays the loop for one of the files in `scenarios/`, and gives the chance to win and the mean length.
pub fn play(scenario: &str, trials: u64) -> (f64, f64) {
    let tally = match scenario {
        "usage-d20" => simulate(trials, usage),
        "doom-duel" => simulate(trials, doom::<1, 1>),
        "doom-party" => simulate(trials, doom::<4, 5>),
        "pool-duel" => simulate(trials, pool::<2>),
        "pool-party" => simulate(trials, pool::<8>),
        "d20-duel" => simulate(trials, d20::<1, 2>),
        "d20-party" => simulate(trials, d20::<4, 9>),
        other => panic!("no loop for {other}"),
    };
    let length: u64 = (0..).zip(&tally[1..257]).map(|(value, &count): (u64, _)| value * count).sum();
    (tally[0] as f64 / trials as f64, length as f64 / trials as f64)
}
