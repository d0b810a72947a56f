// The pack's words, and the log's sentence for each event, in the third person.

/** @import { Game, Line } from "./game.js" */
/** @import { Catalog, Entry, GameEvent, Section } from "./protocol" */

/** Empty if the server could not give one. @type {Catalog} */
let catalog = {};

export const useCatalog = (/** @type {Catalog} */ given) => (catalog = given);

/** @param {Section} section @param {string} id @returns {Entry | undefined} */
export function entry(section, id) {
  const rows = catalog[section] ?? {};
  return Object.hasOwn(rows, id) ? rows[id] : undefined;
}

/** A kind that the catalog lacks reads as its own id. @param {Section} section @param {string} id */
export const noun = (section, id) => entry(section, id)?.name ?? id.replaceAll("_", " ");

/** What did harm, to follow a verb. @param {string} id @param {string} by */
export function cause(id, by) {
  const thing = entry("monsters", id) ?? entry("items", id) ?? entry("grounds", id);
  const status = !thing && entry("statuses", id);
  return status ? `while ${status.name}` : `${by} the ${thing?.name ?? noun("cards", id)}`;
}

/**
 * The event gives only a kind of hazard, which several marks may share. Of those that this monster
 * can make, one that is in sight comes first.
 * @param {GameEvent} event @param {Game} game
 */
function warning({ actor, hazard }, game) {
  const rules = entry("monsters", game.roster.get(actor)?.kind ?? "")?.rules ?? [];
  const own = rules
    .map((it) => it.mark ?? "")
    .filter((id) => entry("marks", id)?.hazard === hazard);
  const seen = own.find((id) => game.view?.hazards?.some((it) => (it.id ?? it.kind) === id));
  return entry("marks", seen ?? own[0] ?? hazard)?.warning ?? "winds up a blow!";
}

/**
 * Nothing for an event that is unknown, or that the picture tells better.
 * @param {GameEvent} event @param {Game} game @returns {Line | undefined}
 */
export function narrate(event, game) {
  const name = (/** @type {number | undefined} */ id, the = "The") => {
    const actor = game.roster.get(id ?? -1);
    const unseen = the === "The" ? "Something" : "something";
    const kind = actor && noun("monsters", actor.kind);
    const isProper =
      actor && !entry("monsters", actor.kind)?.article && /^\p{Lu}/u.test(kind ?? "");
    return game.heroName(id ?? -1) ?? (isProper ? kind : kind && `${the} ${kind}`) ?? unseen;
  };
  const say = (/** @type {string} */ tone, /** @type {string} */ words, id = event.actor) => ({
    tone,
    text: `${name(id)} ${words}`,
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
      const words = `${verb} ${name(event.target, "the")} for ${event.damage}${shield}${event.blocked ? " (blocked)" : ""}.`;
      return say(harm(event.target), words, event.attacker ?? -1);
    }
    case "died":
      return say(harm(event.actor, "good"), "dies.");
    case "downed":
      return say("bad", "is down!");
    case "revived":
      return say("good", "stands again.");
    case "wound_up":
      return say("gold", warning(event, game));
    case "burned":
      return say(harm(event.actor), `burns for ${event.damage}.`);
    case "hurt":
      return say(harm(event.actor), `is hurt for ${event.damage} ${cause(event.cause, "by")}.`);
    case "afflicted":
      return say("gold", `is ${noun("statuses", event.status)}.`);
    case "healed":
      return say("good", `regains ${event.amount} health.`);
    case "shielded":
      return say("gold", "is shielded.");
    case "noticed":
      return say("dim", "is alerted.");
    case "alarm":
      return say("bad", catalog.phrases?.alarm ?? "raises the alarm!");
    case "summoned":
      return say("bad", catalog.phrases?.summoned ?? "answers the call.");
    case "enraged":
      return say("bad", catalog.phrases?.enraged ?? "flies into a rage!");
    case "picked_up":
      return say(
        "good",
        `picks up the ${noun("items", event.item)}${event.count > 1 ? ` (${event.count})` : ""}.`,
      );
    case "dropped":
      return say("", `drops the ${noun("items", event.item)}.`);
    case "gave":
      return say("", `gives the ${noun("items", event.item)} to ${name(event.target, "the")}.`);
    case "equipped":
      return say("", `equips the ${noun("items", event.item)}.`);
    case "used":
      return say("", `uses the ${noun("items", event.item)}.`);
    case "performed":
      return say("gold", `uses ${noun("abilities", event.ability)}.`);
    case "collided":
      return say(harm(event.actor), "takes a knock.");
    case "buried":
      return say("dim", `buries ${noun("cards", event.card_id)}.`, you);
    case "narrated":
      return { tone: "gold", text: event.text };
    case "sprung":
      return say(harm(event.actor, "gold"), `sets off the ${noun("traps", event.trap)}!`);
    case "stole":
      return say("bad", `steals the ${noun("items", event.item)}!`);
    case "descended":
      return say("gold", "takes the stairs.");
    case "levelled":
      return { tone: "gold", text: `The party reaches level ${event.level}!` };
    case "placed":
      return say("good", `places a card: +${event.gain} ${event.raises}.`, you);
  }
}
