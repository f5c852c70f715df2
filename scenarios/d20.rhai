// Roll a d20, add a bonus, and meet the target's armour class.

// What a scenario can say about each combatant, with the defaults.
const SHEET = #{
    hp: 11,
    ac: #{ value: 12, min: 0, max: 30, means: "armour class" },
    to_hit: #{ value: 3, means: "added to the attack roll" },
    damage: #{ value: "d6", means: "the weapon's dice" },
    bonus: #{ value: 1, means: "added to the damage" },
    speed: #{ value: 0, means: "added to initiative" },
    attacks: #{ value: 1, min: 1, max: 6, means: "attacks in each turn" },
    save: #{ value: 0, means: "added to a saving roll" },
};

// What a scenario can change under [rules].
const RULES = #{
    critical_on: #{ value: 20, min: 2, max: 20, means: "this face or more hits, and rolls the damage dice twice" },
    save_on: #{ value: 11, min: 1, max: 30, means: "the total that a saving roll needs" },
};

// Figures of our own, which `run --detail` gives for each hero.
const COUNTERS = #{ criticals: "Critical hits" };

// The highest acts first.
fn initiative(me) {
    d(20) + me.speed
}

// Every turn has one attack. Any others follow it, each on a fresh target.
fn start_turn(me) {
    for extra in 1..me.attacks { me.then("act"); }
}

// One attack. A 1 always misses.
fn act(me, foe) {
    let face = d(20);
    if face >= RULES.critical_on {
        me.critical();
        me.count("criticals");
        foe.hurt(roll(me.damage) + roll(me.damage) + me.bonus);
    } else if face > 1 && face + me.to_hit >= foe.ac {
        foe.hurt(roll(me.damage) + me.bonus);
    }
}

// For hazards, and for actions that can be avoided.
fn test(me, score) {
    d(20) + score >= RULES.save_on
}

fn rest(me, length) {
    me.heal(if length == "long" { me.max_hp } else { d(8) });
}

// One who has fallen pulls through on a saving roll.
fn survives(me) {
    test(me, me.save)
}
