// Dice that roll again on their highest face. A blow stuns, a strong one wounds, and each wound is -1 to every roll.

const SHEET = #{
    hp: #{ value: 1, max: 8, means: "the wounds that put it out" },
    fighting: #{ value: 6, min: 4, max: 12, means: "the sides of its attack die" },
    spirit: #{ value: 6, min: 4, max: 12, means: "the sides of the die that shakes off a stun" },
    lucky: #{ value: false, means: "it rolls a d6 beside each of those, and keeps the better" },
    parry: #{ value: 5, means: "the total that hits it" },
    toughness: #{ value: 5, means: "the damage that stuns it" },
    damage: #{ value: "2d6!", means: "the weapon's dice" },
    bonus: #{ value: 0, means: "added to the damage" },
};

const STATE = #{ stunned: false };

const RULES = #{ step: #{ value: 4, min: 2, max: 10, means: "beating a target by this much is one more success" } };

// The order is drawn by lot.
fn initiative(me) { 0 }

fn start_turn(me) {
    if !me.stunned { return; }
    if test(me, me.spirit) {
        me.stunned = false;
        me.say("shakes off the stun");
    } else {
        me.lose_turn();
    }
}

fn act(me, foe) {
    let hits = degrees(dice_of(me, me.fighting), foe.parry + wounds(me), 2);
    if hits == 0 { return; }
    me.say(if hits == 2 { "hits {other} hard" } else { "hits {other}" });
    let dice = if hits == 2 { `${me.damage} + d6!` } else { me.damage };
    land(foe, degrees(dice, foe.toughness - me.bonus, foe.max_hp + 1));
}

// One success stuns, or wounds one who is stunned already. Each further one is a wound.
fn land(me, force) {
    if force == 0 { return me.say("shrugs it off"); }
    me.hurt(if force == 1 && me.stunned { 1 } else { force - 1 });
    me.stunned = true;
    if !me.out { me.say("is stunned"); }
}

// Hazards and actions hurt as weapons do.
fn suffer(me, damage) { land(me, beats(damage, me.toughness)); }

fn test(me, sides) { degrees(dice_of(me, max(4, sides)), 4 + wounds(me), 1) == 1 }

fn rest(me, length) { if length == "long" || test(me, me.spirit) { me.heal(1); } }

fn wounds(me) { me.max_hp - me.hp }

fn dice_of(me, sides) { if me.lucky { `max(d${sides}!, d6!)` } else { `d${sides}!` } }

// Exploding dice have hundreds of totals. Capping them at the last that matters leaves few to follow.
fn degrees(dice, target, most) { beats(roll(`min(${dice}, ${target + (most - 1) * RULES.step})`), target) }
fn beats(total, target) { if total < target { 0 } else { 1 + (total - target) / RULES.step } }
