//! Each edit leaves the text as its author would have.

use super::*;

fn unset(path: &str) -> Value {
    json!({ "edit": "unset", "path": path })
}

#[test]
fn a_comment_stays_in_its_table() {
    let scenario = "system = 'doom'\n\n[heroes.a]\n# str = 9\n\n# the foe\n[foes.b]\nlevel = 2\n# hp = 12\n";
    let edits = json!([set("rules.edition", "srd"), { "edit": "add", "to": "heroes", "name": "c" }]);
    assert_eq!(
        edited(scenario, edits),
        "system = 'doom'\n\n[heroes.a]\n# str = 9\n\n[heroes.c]\n\n# the foe\n[foes.b]\nlevel = 2\n# hp = 12\n\n\
         [rules]\nedition = \"srd\"\n"
    );
}

#[test]
fn setting_and_unsetting_a_value_gives_the_text_back() {
    let crlf = DAY.replace('\n', "\r\n");
    let spanish = "sistema = 'doom'\n[personajes.\"niña\"]\nfuerza = 9\n# nota\n\n[enemigos.lobo]\n# nada\n";
    let cases = [
        (DAY, "heroes.witch.cha", "12"),
        (DAY, "heroes.poacher.tactics.repeat", "false"),
        (DAY, "heroes.reaver.tactics.repeat", "false"),
        (&crlf, "steps.3.range", "far"),
        (DUEL, "rules.edition", "srd"),
        (DUEL, "seed", "4"),
        (spanish, "heroes.niña.dex", "12"),
        (spanish, "foes.lobo.hp", "3"),
    ];
    for (scenario, path, value) in cases {
        let changed = edited(scenario, json!([set(path, value)]));
        assert_ne!(resolved(&changed), resolved(scenario));
        assert_eq!(edited(&changed, json!([unset(path)])), scenario, "{path}");
    }
    assert_eq!(resolved(&edited(spanish, json!([unset("heroes.niña.str")])))["heroes"]["niña"]["str"], 10);
}

#[test]
fn combatants_are_arranged_in_any_layout() {
    let layouts = [
        "system = 'doom'\n[heroes.a]\nstr = 12\n[heroes.a.tactics]\nrepeat = false\n[foes.b]\nlevel = 2\n",
        "system = 'doom'\nheroes.a.str = 12\nheroes.a.tactics.repeat = false\nfoes.b.level = 2\n",
        "system = 'doom'\nheroes = { a = { str = 12, tactics = { repeat = false } } }\nfoes = { b = { level = 2 } }\n",
        "sistema = 'doom'\n[personajes]\na = { fuerza = 12, tácticas.repeat = false }\n[enemigos]\nb.nivel = 2\n",
    ];
    let edits = json!([
        { "edit": "copy", "path": "heroes.a" },
        { "edit": "rename", "path": "heroes.a", "name": "St. Inés" },
        { "edit": "add", "to": "foes", "name": "b", "like": "peasant" },
        { "edit": "add", "to": "foes", "name": "c" },
        unset("foes.b.level"),
        { "edit": "remove", "path": "foes.c" },
    ]);
    let expected = "system = 'doom'
        heroes.'St. Inés' = { str = 12, tactics.repeat = false }
        heroes.'a 2' = { str = 12, tactics.repeat = false }
        foes = { b = {}, 'b 2'.like = 'peasant' }";
    for layout in layouts {
        assert_eq!(
            resolved(&edited(layout, edits.clone())).to_string(),
            resolved(expected).to_string(),
            "{layout}"
        );
    }
}

#[test]
fn a_new_name_is_followed_everywhere() {
    let scenario = "system = 'doom'\n[heroes.a]\n[foes.wolf] # grey\nlevel = 2\n[foes.cub]\nlike = \"wolf\"\n\n\
        [[steps]]\nfight = { wolf = 1, cub = 2 }\n[variants.big.set]\n\"foes.wolf.level\" = 3\nsteps.1.fight.wolf = 2\n\
        [expect]\nheroes.a.killed = { max = 1 }\n";
    let renamed = edited(scenario, json!([{ "edit": "rename", "path": "foes.wolf", "name": "dog" }]));
    assert_eq!(renamed, scenario.replace("wolf", "dog"));
}

#[test]
fn steps_move_with_their_comments_and_their_promises() {
    let moved = edited(DAY, json!([{ "edit": "moveStep", "step": 1, "to": 2 }]));
    let first = "[[steps]] # grave robbers at the entrance\nfight = { robber = 3, lookout = 1 }\nrange = \"nearby\"\n\n";
    let expected = DAY.replace(first, "").replace("[[steps]] # they", &format!("{first}[[steps]] # they"));
    assert_eq!(moved, expected.replace("steps.1.killed", "steps.2.killed"));

    let copied = resolved(&edited(
        DAY,
        json!([{ "edit": "copyStep", "step": 3 }, { "edit": "removeStep", "step": 2 }]),
    ));
    let before = resolved(DAY)["steps"].take();
    assert_eq!(copied["steps"], json!([before[0], before[2], before[2], before[3], before[4]]));
}

#[test]
fn a_fight_goes_with_its_last_foe() {
    let edits =
        json!([{ "edit": "remove", "path": "foes.spider" }, { "edit": "remove", "path": "foes.lookout" }]);
    let steps = resolved(&edited(DAY, edits))["steps"].take();
    let fights: Vec<_> = list(&steps).iter().map(|step| &step["fight"]).collect();
    assert_eq!(json!(fights), json!([{ "robber": 3 }, null, null, { "guardian": 1 }]));
}

#[test]
fn the_last_foe_can_make_way_for_another() {
    let edits = json!([
        { "edit": "remove", "path": "foes.bandit" },
        set("heroes.sellsword.str", "14"),
        { "edit": "add", "to": "foes", "name": "bear", "like": "giant bear" },
    ]);
    let expected =
        DUEL.replace("str = 13", "str = 14").replace("bandit]\nlevel = 2", "bear]\nlike = \"giant bear\"");
    assert_eq!(edited(DUEL, edits), expected);
}

#[test]
fn heroes_advance_as_on_the_command_line() {
    let expected = Scenario::parse(PARTY, "scenario").unwrap().at_level(6).unwrap();
    assert_eq!(&resolved(&edited(PARTY, json!([{ "edit": "advance", "level": "6" }]))), expected.resolved());
}

#[test]
fn a_fight_becomes_the_first_step_of_a_day() {
    let counted = edited(DUEL, json!([set("foes.bandit.count", "3")]));
    for kind in ["rest", "test", "fight"] {
        let steps = resolved(&edited(&counted, json!([{ "edit": "addStep", "kind": kind }])))["steps"].take();
        assert_eq!(steps[0]["fight"], json!({ "bandit": 3 }));
        assert!(list(&steps).len() == 2 && !steps[1][kind].is_null());
    }
}

#[test]
fn an_edit_that_would_leave_a_mistake_is_refused() {
    let refused = |scenario: &str, edit: Value| {
        cause_of("edit", json!({ "project": project(scenario), "edits": [edit] }))
    };
    assert!(refused(DUEL, json!({ "edit": "remove", "path": "heroes.sellsword" })).contains("hero"));
    assert!(refused(DAY, json!({ "edit": "removeStep", "step": 1 })).contains("is about step 1"));
    assert!(refused(DAY, json!({ "edit": "moveStep", "step": 5, "to": 6 })).contains("no such step"));
    assert!(
        refused(DAY, json!({ "edit": "rename", "path": "foes.robber", "name": "Spider" }))
            .contains("already")
    );

    let mut included = project("include = 'duel.toml'");
    included["files"]["duel.toml"] = DUEL.into();
    let edit =
        |kind: &str| json!({ "project": included, "edits": [{ "edit": kind, "path": "foes.bandit" }] });
    assert_eq!(cause_of("edit", edit("remove")), "bandit comes from another file");
    assert!(
        text(&answer("edit", edit("copy"))["text"]).ends_with("[foes.\"bandit 2\"]\nlike = \"bandit\"\n")
    );
}

#[test]
fn traits_and_actions_are_given_ordered_and_taken_away() {
    let given = edited(
        DUEL,
        json!([
            { "edit": "addTrait", "name": "keen" },
            { "edit": "give", "name": "keen", "to": "heroes.sellsword" },
            set("traits.keen.add.bonus", "1"),
            { "edit": "addTrait", "name": "grim" },
            { "edit": "give", "name": "grim", "to": "heroes.sellsword" },
            { "edit": "addAction", "name": "stab", "to": "foes.bandit" },
            { "edit": "addAction", "name": "stub", "to": "foes.bandit" },
            { "edit": "addAction", "name": "kick", "to": "foes.bandit" },
            { "edit": "promote", "path": "foes.bandit.actions.stab" },
            { "edit": "remove", "path": "foes.bandit.actions.kick" },
        ]),
    );
    let all = resolved(&given);
    assert_eq!(all["heroes"]["sellsword"]["with"], json!(["keen", "grim"]));
    assert_eq!(
        all["foes"]["bandit"]["actions"].as_object().unwrap().keys().collect::<Vec<_>>(),
        ["stab", "stub"]
    );
    let paths = ["traits.keen", "traits.grim", "foes.bandit.actions.stab", "foes.bandit.actions.stub"];
    assert_eq!(edited(&given, paths.map(|path| json!({ "edit": "remove", "path": path })).into()), DUEL);
}
