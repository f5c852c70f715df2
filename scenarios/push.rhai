// Roll a pool of d6, where each 6 is a success. You may push once: roll the rest again, and each new 1 hurts you.

const SHEET = #{
    hp: 4,
    dice: #{ value: 5, min: 1, max: 15, means: "the dice of an attack" },
    bonus: #{ value: 1, min: 0, max: 6, means: "the damage of the first success; each other adds 1" },
    armor: #{ value: 0, min: 0, max: 10, means: "dice that each stop a point of damage on a 6" },
    wits: #{ value: 4, min: 1, max: 15, means: "the dice for a hazard" },
};

// A choice. A sheet sets it under `tactics`, or leaves it to best play. The first option is the default.
const TACTICS = #{
    push: #{ options: ["on a miss", "never", "always"], means: "when to roll the failed dice again" },
};

// The successes of the first roll, while the attacker thinks about pushing.
const STATE = #{ sixes: 0 };

const COUNTERS = #{ pushes: "Rolls pushed" };

fn initiative(me) { d(10) }

// A choice comes before the dice of its own part of the turn. So this part only rolls, and the next one decides.
fn act(me, foe) {
    me.sixes = successes(me.dice, 6, 6);
    me.say(`attacks {other}, with ${me.sixes} of ${me.dice} dice showing a 6`);
    me.then("follow_through", "same");
}

fn follow_through(me, foe) {
    let sixes = me.sixes;
    me.sixes = 0;
    if me.push == "always" || (me.push == "on a miss" && sixes == 0) {
        let again = sixes_and_ones(me.dice - sixes);
        sixes += again[0];
        me.count("pushes");
        me.say(`pushes, for ${sixes} in all`);
        // Pushing never takes the last hit point.
        if again[1] > 0 { me.hurt(min(again[1], me.hp - 1)); }
    }
    if sixes > 0 { suffer(foe, me.bonus + sixes - 1); }
}

// How many of a handful show a 6, and how many a 1.
fn sixes_and_ones(dice) {
    let rolled = faces(dice, 6);
    [count_of(rolled, 6), count_of(rolled, 1)]
}

fn suffer(me, damage) {
    me.hurt(damage - successes(me.armor, 6, 6));
}

fn test(me, dice) { successes(dice, 6, 6) > 0 }

fn rest(me, length) { me.heal(if length == "long" { me.max_hp } else { 1 }); }
