//! Writing changed values back into the user's text.

use crate::{DAY, doom, folder, parse};
use doomdie::scenario::Scenario;

const TIDY: &str = r#"# Our first fight
system = "doom"   # of course

[heroes.knight]
armadura = 1      # leather
tactics = { efecto = "pin" }

[heroes."Sr. Ñu"]
str = 9

# The opposition
[foes.bandit]
level = 2
"#;

#[test]
fn only_the_changed_values_differ() {
    let changes = [
        ("heroes.*.armor", "2"),
        ("heroes.knight.tactics.effect", "ráfaga"),
        ("heroes.knight.tactics.repeat", "no"),
        ("foes.bandit.damage", "7"),
    ];
    let expected = TIDY
        .replace("armadura = 1", "armadura = 2")
        .replace("\"pin\" }", "\"flurry\", repeat = false }")
        .replace("str = 9", "str = 9\narmor = 2")
        .replace("level = 2", "level = 2\ndamage = 7");
    assert_eq!(parse(TIDY).to_toml(None).unwrap(), TIDY);
    assert_eq!(parse(TIDY).set_all(changes).unwrap().to_toml(None).unwrap(), expected);
    let windows = |text: &str| text.replace('\n', "\r\n");
    assert_eq!(parse(&windows(TIDY)).set_all(changes).unwrap().to_toml(None).unwrap(), windows(&expected));
}

#[test]
fn a_gift_that_was_cancelled_stays_cancelled() {
    let scenario = doom("", "gift = { damage = 'd6' }\n[heroes.twin]\nlike = 'knight'\ngift = 'none'", "");
    let changed = scenario.set("heroes.twin.gift.heal", "d4").unwrap();
    assert_eq!(parse(&changed.to_toml(None).unwrap()).resolved(), changed.resolved());
}

#[test]
fn included_values_are_overridden_and_still_found_from_another_folder() {
    let folder = folder([
        ("in/a.toml", "title = 'A'\ninclude = ['day.toml'] # shared\n"),
        ("in/day.toml", DAY),
        ("out/b.toml", ""),
    ]);
    let changes = [("heroes.knight.str", "15"), ("steps.4.fight.wolf", "1"), ("rules.actions", "3")];
    let changed = Scenario::load(folder.path().join("in/a.toml")).unwrap().set_all(changes).unwrap();
    for (name, include) in [("in/b.toml", "['day.toml'] # shared"), ("out/b.toml", "day.toml")] {
        let destination = folder.path().join(name);
        let text = changed.to_toml(Some(&destination)).unwrap();
        assert!(text.contains(include) && text.contains("[heroes.knight]\nstr = 15"), "{text}");
        std::fs::write(&destination, text).unwrap();
        assert_eq!(Scenario::load(destination).unwrap().resolved(), changed.resolved());
    }
}
