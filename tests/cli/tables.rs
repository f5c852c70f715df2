//! `weapons` and `encounters`.

use super::*;

const ARMS: &str = "system = 'pool'
weapons = ['sword', 'pick']
rules.base_hp = 4
heroes.brute = { str = 6, dex = 3, agi = 3, spd = 2, con = 4 }
foes.thug = { str = 5, dex = 5, agi = 4, spd = 2, con = 5 }
foes.knight = { str = 4, dex = 4, agi = 2, spd = 2, con = 2, armor = 4 }
expect.dominated.max = 0

[traits.sword]
bonus = 2 # the plain one

[traits.pick]
bonus = 2
pierce = 'all'
";

const PARTY: &str = "system = 'doom'\nheroes.ana = { str = 13, con = 12, armor = 1 }\n";

#[test]
fn tuned_weapons_are_saved_and_then_pass_the_check_that_failed() {
    let folder = folder_with(&[("arms.toml", ARMS)]);
    let run = |line: &str| doomdie_in(folder.path(), line);
    assert!(run("weapons arms.toml").done().out.contains("For brute, sword is dominated by pick."));
    let failed = run("check arms.toml");
    assert!(failed.status == 1 && failed.out.contains("sword by pick for brute"), "{}", failed.out);
    run("check arms.toml --set traits.pick.bonus=1").done();

    assert_eq!(run("weapons arms.toml --vary traits.pick.bonus=2..4 --write arms.toml").status, 1);
    let saved = || std::fs::read_to_string(folder.path().join("arms.toml")).unwrap();
    assert_eq!(saved(), ARMS);
    run("weapons arms.toml --vary traits.sword.bonus=0..6 --write arms.toml").done();
    assert_eq!(saved(), ARMS.replace("bonus = 2 #", "bonus = 3 #"));
    run("check arms.toml").done();
    assert!(run("weapons arms.toml --tune").done().out.contains("need no change"));
}

#[test]
fn sampled_weapons_say_only_what_was_shown() {
    let folder = folder_with(&[("arms.toml", ARMS)]);
    let run =
        |line: &str| doomdie_in(folder.path(), &format!("weapons arms.toml --sample --trials 30 {line}"));
    assert!(run("").done().out.contains("may be dominated"));
    assert_eq!(run("--vary traits.sword.bonus=2,3").status, 3);
}

#[test]
fn weapons_refuse_what_they_cannot_use() {
    let folder = folder_with(&[("arms.toml", ARMS)]);
    let run = |line: &str| doomdie_in(folder.path(), &format!("weapons arms.toml {line}"));
    run("--vary foes.thug.hp=1..3").refused("not a value of any of the `weapons`");
    run("--metric rounds").refused("neither good nor bad");
    run("--lead 5").refused("write 0.02, or 2%");
    run("--set heroes.brute.bonus=3").refused("every weapon replaces it");
    doomdie("weapons scenarios/doom-duel.toml").refused("name them at the top of the file");
}

#[test]
fn an_encounter_table_is_clean_as_csv_and_as_markdown() {
    let folder = folder_with(&[("party.toml", PARTY)]);
    let run = |line: &str| {
        doomdie_in(folder.path(), &format!("encounters party.toml peasant --levels 1,3 {line}")).done()
    };
    let csv = run("--format csv");
    assert!(csv.out.starts_with("creature,level,easy,hard,deadly\nangry peasant,1,"), "{}", csv.out);
    let markdown = run("--format markdown").out;
    for row in csv.rows() {
        let cells = ["level", "easy", "hard", "deadly"]
            .map(|column| if row[column] == "0" { "–" } else { &row[column] });
        assert!(markdown.contains(&format!("\n| {} |\n", cells.join(" | "))), "{markdown}");
    }
    assert!(markdown.contains("bloodlust"), "{markdown}");
    assert_eq!(run("--format csv --threads 1").out, csv.out);
}

#[test]
fn a_day_s_party_can_be_used_though_it_waits_for_a_named_step() {
    let waits = "heroes.ana.with = ['fury']\ntraits.fury = { when = 'step = top', bonus = 9 }\n\
                 foes.rat.hp = 6\nsteps = [{ name = 'top', fight = { rat = 1 } }]";
    let folder = folder_with(&[
        ("day.toml", &format!("system = 'doom'\n{waits}")),
        ("plain.toml", "system = 'doom'\nheroes.ana = {}\nfoes.rat.hp = 6"),
    ]);
    let table = |file: &str| {
        doomdie_in(folder.path(), &format!("encounters {file} --levels 1 --format csv")).done().out
    };
    assert_eq!(table("day.toml"), table("plain.toml"));
}

#[test]
fn any_command_can_advance_the_party() {
    let win = |options: &str| {
        doomdie(&format!("run scenarios/doom-duel.toml --exact --format csv {options}"))
            .done()
            .number("win", "value")
    };
    assert_eq!(win("--level 2"), win("--set heroes.sellsword.level=2 --set heroes.sellsword.str=14"));
    doomdie("run scenarios/pool-duel.toml --level 2").refused("no levels");
}

#[test]
fn encounters_refuse_what_they_cannot_use() {
    let run = |line: &str| doomdie(&format!("encounters scenarios/doom-party.toml {line}"));
    run("raidr").refused("did you mean `raider`");
    run("--roster").refused("no creature to meet");
    run("--levels 0..3").refused("from 1 to 10");
    run("--max-count 199").refused("from 1 to 196");
    run("--set foes.raider.count=3").refused("the table finds the number of foes");
    run("--levels 1..2 --set traits.bloodlust.add.damage=2").refused("nobody in the table");
    run("--levels 1 --decimal-comma").refused("--format csv");
    run("--set encounters.hard=99%").refused("none above the one before it");
    doomdie("encounters scenarios/usage-d20.toml").refused("no party");
}

#[test]
fn duels_refuse_a_change_that_none_of_them_reads() {
    let arms = |line: &str| doomdie(&line.replace("FILE", "scenarios/doom-weapons.toml --set"));
    arms("weapons FILE traits.relentless.add.armor=1").refused("nobody in a fight has that trait");
    arms("weapons FILE encounters.hard=80%").refused("no such table");
    arms("matrix FILE heroes.*.raises=dex").refused("do not advance");
}

#[test]
fn armour_that_a_trait_adds_stops_blows_as_the_sheet_s_does() {
    let table = |hero: &str| {
        let text = format!("system = 'pool'\nheroes.a.{hero}\ntraits.plate.add.armor = 4\nfoes.b = {{}}");
        let out = doomdie_in(folder_with(&[("a.toml", &text)]).path(), "run a.toml --trials 10").done().out;
        out.lines().find(|line| line.starts_with("b on a")).unwrap().to_owned()
    };
    assert_eq!(table("with = ['plate']"), table("armor = 4"));
}
