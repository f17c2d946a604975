// A shot's verdict in words and numbers.

import { byId, make, setText } from '../common/dom.js';
import { slotWords } from '../common/format.js';
import { POSES } from './replay.js';
import { kindOf } from './shots.js';
import { vector } from './trail.js';

const REFUSALS = new Map([
  ['NOT_FINITE', 'Its ray or its time is not a number.'],
  ['REPEATED', 'It had been judged before.'],
  ['TOO_FAST', 'The shooter attacks faster than the rules allow.'],
  ['FUTURE', 'Its view time has not come yet.'],
  ['TOO_OLD', 'Its view time is further back than the server will rewind.'],
  ['LATENCY_MISMATCH', "Its view time does not fit the shooter's latency."],
  ['BAD_TICK_PAIR', 'The ticks that it names do not fit its view time.'],
  ['ORIGIN_AWAY', 'It starts away from the shooter.'],
  ['EARLIER_LIFE', 'The shooter or the target has since respawned or left.'],
  ['UNKNOWN_CLIP', 'It claims a clip that the target lacks.'],
  ['OFF_AIM', "It points away from the shooter's recorded aim."],
]);

const VERBS = { RIFLE: 'fired', SWORD: 'swung', BOLT: 'shot a bolt' };

/** @param {number} metres */
const length = (metres) => (metres < 1 ? `${(100 * metres).toFixed(1)} cm` : `${metres.toFixed(2)} m`);

/** @param {number} count */
const millis = (count) => `${count.toFixed(0)} ms`;

/** @param {Packets['shot']} shot */
export function showVerdict(shot) {
  const { row } = shot;
  const kind = kindOf(row);
  byId('verdict').dataset.tone = kind;
  setText('verdict', { hit: `Hit: ${row.hitbox}`, miss: 'Miss', refused: 'Refused' }[kind]);
  const who = `Player ${row.shooter} ${VERBS[row.arms]}${row.subject < 0 ? '' : ` at player ${row.subject}`}.`;
  setText('verdict-why', [who, ...reasons(shot)].join(' '));
  byId('shot-facts').replaceChildren(
    ...Object.entries(facts(shot)).flatMap(([name, value]) =>
      value ? [make('dt', {}, name), make('dd', {}, value)] : [],
    ),
  );
  setText('rewound-name', kind === 'refused' ? "The server's record of then" : 'The server rewound to');
  for (const pose of POSES) {
    const stance = shot[pose];
    setText(`bytes-${pose}`, stance ? slotWords(stance.snapshot).join(' ') : 'not recorded');
  }
}

/**
 * Sentences on what became of it.
 * @param {Packets['shot']} shot
 */
function reasons({ row, miss, laterHits }) {
  if (miss) {
    return [whyMissed(row, miss)];
  }
  if (kindOf(row) === 'refused') {
    return [REFUSALS.get(row.outcome) ?? row.outcome];
  }
  return [
    ...(row.struck === row.subject ? [] : [`It hit player ${row.struck}, who was in the way.`]),
    ...(laterHits.length > 0 ? [`It also hit ${tally(laterHits)}.`] : []),
  ];
}

/**
 * Names each hitbox once, with a count if several pellets hit it.
 * @param {Packets['shot']['laterHits']} hits
 */
function tally(hits) {
  const limbs = hits.map(({ target, hitbox }) => `${hitbox} of player ${target}`);
  const counted = [...new Set(limbs)].map((limb) => {
    const count = limbs.filter((other) => other === limb).length;
    return count > 1 ? `${limb} (${count} times)` : limb;
  });
  return new Intl.ListFormat('en-GB').format(counted);
}

/**
 * @param {ShotRow} row
 * @param {NearMiss} miss
 */
function whyMissed({ arms, trail }, { wall, nearest }) {
  const limb = nearest && `${nearest.hitbox} of player ${nearest.player}`;
  // A swing or a bolt is measured at one recorded instant, and a ray exactly.
  const gap = nearest && `${arms === 'RIFLE' ? '' : 'about '}${length(nearest.gap)} from ${limb}`;
  if (wall !== null) {
    const otherwise = nearest ? ` It would have ${nearest.gap > 0 ? `passed ${gap}` : `hit ${limb}`}.` : '';
    return `A wall stopped it after ${length(wall)}.${otherwise}`;
  }
  if (nearest) {
    return nearest.gap > 0 ? `It passed ${gap}.` : `It touched ${limb}, which the server did not count.`;
  }
  return arms === 'SWORD' && trail.length === 0 ? 'It was cut short before it could strike.' : 'It met nobody.';
}

/**
 * Names and values; one without a value is left out.
 * @param {Packets['shot']} shot
 */
function facts({ row, ageMillis, latencyMillis, limits, rewound, present, unrewound }) {
  const { drift } = row;
  const ray = row.arms === 'RIFLE';
  return {
    [kindOf(row) === 'refused' ? 'Asked to go back' : 'Rewound by']: ageMillis !== null && millis(ageMillis),
    'Expected from latency': `${millis(Number(latencyMillis))}${limits ? ` ± ${(1000 * limits.latencyTolerance).toFixed(0)}` : ''}`,
    'Rewind cap': limits ? millis(1000 * limits.maxRewind) : 'not in this log',
    Delta:
      ray &&
      (drift ? `${Number(drift.delta).toFixed(3)}, ${drift.accepted ? 'accepted' : 'too large'}` : 'none compared'),
    Threshold: ray && (limits ? Number(limits.threshold).toFixed(3) : 'not in this log'),
    'Target has since moved': rewound && present && length(vector(rewound.position).distanceTo(present.position)),
    'Without rewind': unrewound && (unrewound.hitbox ?? (unrewound.wall ? 'stopped by a wall' : 'a miss')),
  };
}
