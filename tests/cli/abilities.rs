//! The commands know traits and actions, and the library.

use super::*;

#[test]
fn the_library_is_listed_with_what_it_leaves_out() {
    let listed = doomdie("library doom").done().out;
    assert!(
        listed.contains("46 creatures")
            && listed.contains("araña gigante")
            && listed.contains("meat shields")
    );
    let rows = doomdie("library pool --format csv").done().rows();
    assert!(rows.iter().any(|row| row["name"] == "brute" && row["also"] == "bruto"));
    doomdie("library dom").refused("did you mean `doom`");
    doomdie("library doom dragon --format csv").refused("cannot be used with");
}

#[test]
fn heroes_can_meet_the_whole_bestiary() {
    let bestiary = doomdie("library doom creatures").done().out;
    let party = "system = 'doom'\ninclude = 'bestiary.toml'\nheroes.knight.str = 14";
    let folder = folder_with(&[("bestiary.toml", &bestiary), ("party.toml", party)]);
    let ran = doomdie_in(folder.path(), "matrix party.toml --trials 20 --metric win --format csv").done();
    assert_eq!(ran.rows().len(), 46);
}

#[test]
fn detail_has_a_row_for_each_action() {
    let out = doomdie("run scenarios/doom-spider.toml --detail --exact").done().out;
    let table = out.split_once("Each action").unwrap().1;
    assert!(
        ["web", "bite"]
            .iter()
            .all(|action| table.lines().any(|row| row.contains("foes.spider") && row.contains(action)))
    );
}

#[test]
fn an_unheld_trait_is_mentioned_unless_it_is_handed_out() {
    let folder = folder_with(&[("arms.toml", "system = 'doom'\ntraits.axe.bonus = 1\n[heroes.a]\n[foes.b]")]);
    let errors = |line| doomdie_in(folder.path(), line).done().err;
    assert!(errors("run arms.toml --exact").contains("nobody can come to have the trait `axe`"));
    assert_eq!(errors("run arms.toml --exact --set heroes.a.with=axe"), "");
    assert_eq!(errors("sweep arms.toml --vary heroes.a.with=none,axe"), "");
}
