// Nobody rolls to hit. Damage wears down a guard, which comes back after the fight.
// What gets past it is a wound, and each wound calls for a save to stay up.

const SHEET = #{
    hp: #{ value: 10, max: 20, means: "strength: what wounds come off, and what a save is rolled under" },
    guard: #{ value: 4, min: 0, max: 30, means: "damage that is shrugged off in each fight" },
    armor: #{ value: 0, min: 0, max: 5, means: "comes off each blow" },
    damage: #{ value: "d6", means: "the weapon's dice" },
    bonus: #{ value: 0, means: "added to the damage" },
    agility: #{ value: 10, min: 1, max: 20, means: "for acting first, and for hazards" },
};

// What each combatant remembers during a fight.
const STATE = #{ guard_left: #{ from: "guard" } };

const RULES = #{
    save_after_wound: #{ value: true, unclear: true, means: "a save uses the strength left after the wound" },
};

// A hero who passes a save acts before the foes, and one who fails after them.
fn initiative(me) {
    if !me.is_hero { 1 } else if passes(me.agility) { 2 } else { 0 }
}

fn act(me, foe) {
    suffer(foe, roll(me.damage) + me.bonus);
}

// All damage comes through here, that of hazards and actions too.
fn suffer(me, damage) {
    let left = max(0, damage - me.armor);
    let guarded = min(left, me.guard_left);
    me.guard_left -= guarded;
    let wound = left - guarded;
    if wound == 0 { return; }

    let before = me.hp;
    me.hurt(wound);
    let score = if RULES.save_after_wound { me.hp } else { before };
    if !me.out && !passes(score) { me.knock_out(); }
}

// A save: a d20, at or under the score. A 1 always passes and a 20 always fails.
fn passes(score) {
    let face = d(20);
    face == 1 || (face < 20 && face <= score)
}

fn test(me, score) {
    passes(score)
}

// Wounds mend only with time.
fn rest(me, length) {
    if length == "long" { me.heal(d(6)); }
}
