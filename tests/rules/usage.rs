//! A usage die by itself.

use crate::Table;

fn die(keys: &str) -> Table {
    Table::new(&format!("system = 'usage'\nusage = {{ {keys} }}"), "")
}

#[test]
fn each_kind_of_use_rolls_its_own_dice_in_a_repeating_pattern() {
    die("die = 'd8', uses = ['advantage', 'disadvantage', 'call', 'test']")
        .play(&[1, 3, 1, 3, 19, 3, 1, 3, 3])
        .gives("uses_through.d8", 2)
        .gives("uses_through.d6", 3)
        .gives("uses", 7);
    die("die = 'd4', uses = ['test']").play(&[1, 20, 3, 20, 2]).gives("uses", 3);
}

#[test]
fn each_kind_of_use_lasts_as_long_as_arithmetic_says() {
    let risks = [("roll", 0.5), ("advantage", 0.25), ("disadvantage", 0.75), ("call", 1.0), ("test", 0.025)];
    for (kind, risk) in risks {
        die(&format!("die = 'd4', uses = ['{kind}']")).solve().gives("uses", 1.0 / risk);
    }
}

#[test]
fn a_chain_of_one_s_own_starts_at_the_given_die() {
    die("die = 'd30', chain = ['d100', 'd30', 'd3'], step_on = 3").solve().gives("uses", 10 + 1);
}
