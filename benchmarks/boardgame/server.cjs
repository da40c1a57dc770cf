// The same fight as a boardgame.io game, in its default in-memory store. `node server.cjs PORT`.
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const ours = (n) => n % 2 === 0 && n < 10;

const slots = {
  name: "slots",
  setup: () => {
    const combatants = Array.from({ length: 12 }, (_, n) => ({
      id: `c${n}`,
      name: `Combatant ${n}`,
      faction: ours(n) ? "ours" : "theirs",
      initiative: [24 - n],
      activations: 1,
      fallen: false,
      hidden: false,
    }));
    const order = combatants.map(({ id, faction }) => ({
      id: `s-${id}`,
      faction,
      source: id,
      who: null,
      removed: false,
    }));
    return { round: 1, at: 0, combatants, order };
  },
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    claim: ({ G }, who) => {
      const slot = G.order[G.at];
      const side = G.combatants.find(({ id }) => id === who)?.faction;
      if (slot.who || side !== slot.faction || G.order.some((other) => other.who === who)) return INVALID_MOVE;
      slot.who = who;
    },
    "end-turn": ({ G, events }) => {
      if (!G.order[G.at].who) return INVALID_MOVE;
      G.at = (G.at + 1) % G.order.length;
      if (G.at === 0) {
        G.round += 1;
        for (const slot of G.order) slot.who = null;
      }
      events.endTurn();
    },
  },
  playerView: ({ G, playerID }) =>
    playerID === "0" ? G : { ...G, combatants: G.combatants.filter(({ hidden }) => !hidden) },
};

const server = Server({ games: [slots], origins: [] });
// Its own `run` listens on every interface.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
server.run(Number(process.argv[2]));
