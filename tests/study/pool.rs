//! Defences and the lost turn.

use crate::results::doomdie;
use crate::study::{Study, percent, points};
use doomdie::report::{Axis, Bars, Figure, Lines};

pub fn dodge_or_parry(study: &mut Study) {
    let pool = doomdie(
        "defence-pool",
        "sweep pool-duel.toml --exact --metric win --vary rules.lose_turn=true,false
        --vary 'heroes.*.tactics.defence=all' --vary heroes.fighter.dex=7..14",
    );
    let win = |defence: &str, dex: u8| pool.value(&format!("true,{defence},{dex}"));
    let [dodge, parry, none] = ["dodge", "parry", "none"].map(|defence| win(defence, 10));
    assert!((7..=14).all(|dex| (win("parry", dex) > win("dodge", dex)) == (dex > 10)));
    assert!(parry < none && none < dodge && dodge - none < 0.01);
    let parry_is_best = (7..=14).find(|&dex| win("parry", dex) > win("none", dex)).unwrap();
    let none_with_no_lost_turn = pool.value("false,none,10");
    assert!(none_with_no_lost_turn < pool.value("false,parry,10") / 2.0);

    let doom = doomdie(
        "defence-doom",
        "sweep doom-duel.toml --exact --metric win --vary 'heroes.*.shield=false,true'
        --vary 'heroes.*.tactics.defence=parry,dodge' --vary heroes.sellsword.dex=12..20",
    );
    let dodging_wins_from = |shield: bool| {
        let win = |defence: &str, dex: u8| doom.value(&format!("{shield},{defence},{dex}"));
        (12..=20).find(|&dex| win("dodge", dex) > win("parry", dex)).unwrap()
    };
    assert_eq!(dodging_wins_from(false), 14, "one more than the sellsword's STR");

    let mut lines = Lines::new(Axis::numbers("Hero's DEX (AGI stays at 10)", 7..=14), "Chance to win");
    for (defence, label) in [("dodge", "Dodge"), ("parry", "Parry"), ("none", "No defence")] {
        lines = lines.series(label, (7..=14).map(|dex| Figure::chance(win(defence, dex))));
    }
    study
        .question("Dodge or parry?", "In `pool`, dodge unless DEX is above AGI. Between equals, parrying is worse than not defending at all.")
        .say(&format!(
            "Against an equal who dodges, a hero wins {:.1}% by dodging, {:.1}% by parrying and {:.1}% by just standing
            there. A defender who is hurt loses a turn, and one who doesn't defend never does. Parrying becomes the best
            of the three at DEX {parry_is_best}.",
            100.0 * dodge, 100.0 * parry, 100.0 * none,
        ))
        .chart("defences", "pool: the three ways to meet an attack", lines)
        .say(&format!(
            "This looks like a loophole. Without the lost turn, standing there wins only {}. One remedy to try is for
            the undefended to lose a turn too.",
            percent(none_with_no_lost_turn),
        ))
        .say(&format!(
            "In `doom` the choice is simply the higher of STR and DEX, until there is a shield. With one, the sellsword's
            parry at STR 13 is better than any dodge below DEX {}.",
            dodging_wins_from(true),
        ))
        .sources([&pool, &doom]);
}

pub fn first_strike(study: &mut Study) {
    let run = doomdie(
        "first-strike",
        "sweep pool-duel.toml --exact --metric win,rounds --set surprise=heroes --vary rules.lose_turn=true,false
        --vary 'heroes.*.tactics.defence=dodge,parry' --vary 'foes.*.tactics.defence=dodge,parry'",
    );
    let figure =
        |metric: &str, defence: &str, lost: bool| run.value(&format!("{lost},{defence},{defence},{metric}"));
    let win = |defence, lost| figure("win", defence, lost);
    let added = |defence| win(defence, true) - win(defence, false);
    for defence in ["dodge", "parry"] {
        assert!(added(defence) > 0.0 && added(defence) < win(defence, false) - 0.5);
    }
    let [slow, fast] = [true, false].map(|lost| figure("rounds", "dodge", lost));
    assert!(slow > fast);

    let bars = ["dodge", "parry"].into_iter().flat_map(|defence| {
        [(true, "lost turn"), (false, "no lost turn")].map(|(lost, label)| {
            (format!("Both {defence}, {label}"), Figure::points(win(defence, lost) - 0.5))
        })
    });
    study
        .question("How much does the lost turn favour the first striker?", &format!("By {} in `pool`, which is less than striking first is worth anyway.", points(added("dodge"))))
        .say(&format!(
            "Of two equals who dodge, the one who strikes first wins {:.1}%. With no lost turn it would still be {:.1}%. If
            both parry, the rule adds {}. The victim is locked out only while the attacker keeps
            hitting, and after the first miss gets the same chance in return. The rule also slows the duel, from {fast:.1} rounds to
            {slow:.1}.",
            100.0 * win("dodge", true), 100.0 * win("dodge", false), points(added("parry")),
        ))
        .chart("first-strike", "pool: the first striker's edge over an equal", Bars::new("Chance to win, above an even 50%", bars))
        .sources([&run]);
}
