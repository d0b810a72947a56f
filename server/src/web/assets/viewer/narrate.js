// The log's sentence for each event, in the third person.

/** @import { Game, Line } from "./game.js" */
/** @import { GameEvent } from "./protocol" */

const WIND_UPS = new Map([
  ["charge", "gets ready to charge!"],
  ["bomb", "lights a bomb!"],
  ["cave_in", "shakes the roof loose!"],
]);

/** A kind that is new to this page reads as its own name. @param {string} kind */
export const noun = (kind) => (kind === "king" ? "Goblin King" : kind.replaceAll("_", " "));

/**
 * Nothing for an event that is unknown, or that the picture tells better.
 * @param {GameEvent} event @param {Game} game @returns {Line | undefined}
 */
export function narrate(event, game) {
  const name = (/** @type {number | undefined} */ id, the = "The") => {
    const actor = game.roster.get(id ?? -1);
    const unseen = the === "The" ? "Something" : "something";
    return game.heroName(id ?? -1) ?? (actor ? `${the} ${noun(actor.kind)}` : unseen);
  };
  const say = (/** @type {string} */ tone, /** @type {string} */ deed, id = event.actor) => ({
    tone,
    text: `${name(id)} ${deed}`,
  });
  const you = game.view?.you.id ?? -1;
  const harm = (/** @type {number} */ id, otherwise = "") => (id === you ? "bad" : otherwise);
  switch (event.kind) {
    case "attack": {
      if (event.result === "dodged") {
        return say("", `dodges ${name(event.attacker, "the")}.`, event.target);
      }
      const verb = event.ambush ? "ambushes" : event.result === "crit" ? "crits" : "hits";
      const shield = event.absorbed ? ` (a shield takes ${event.absorbed})` : "";
      const deed = `${verb} ${name(event.target, "the")} for ${event.damage}${shield}.`;
      return say(harm(event.target), deed, event.attacker ?? -1);
    }
    case "died":
      return say(harm(event.actor, "good"), "dies.");
    case "downed":
      return say("bad", "is down!");
    case "revived":
      return say("good", "stands again.");
    case "wound_up":
      return say("gold", WIND_UPS.get(event.hazard) ?? "winds up a blow!");
    case "burned":
      return say(harm(event.actor), `burns for ${event.damage}.`);
    case "healed":
      return say("good", `regains ${event.amount} health.`);
    case "shielded":
      return say("gold", "is shielded.");
    case "noticed":
      return say("dim", "is alerted.");
    case "alarm":
      return say("bad", "blows a horn!");
    case "summoned":
      return say("bad", "answers the king's call.");
    case "enraged":
      return say("bad", "roars, and the hall shakes!");
    case "picked_up":
      return say(
        "good",
        `picks up the ${noun(event.item)}${event.count > 1 ? ` (${event.count})` : ""}.`,
      );
    case "dropped":
      return say("", `drops the ${noun(event.item)}.`);
    case "equipped":
      return say("", `equips the ${noun(event.item)}.`);
    case "used":
      return say("", `uses the ${noun(event.item)}.`);
    case "descended":
      return say("gold", "takes the stairs.");
    case "levelled":
      return { tone: "gold", text: `The party reaches level ${event.level}!` };
    case "placed":
      return say("good", `places a card: +${event.gain} ${noun(event.raises)}.`, you);
  }
}
