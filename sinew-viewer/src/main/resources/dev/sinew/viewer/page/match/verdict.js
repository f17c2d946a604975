// A shot's verdict in words and numbers.

import { byId, make, setText } from '../common/dom.js';
import { slotWords } from '../common/format.js';
import { vector } from './field.js';
import { POSES } from './replay.js';
import { kindOf } from './shots.js';

const REFUSALS = new Map([
  ['NOT_FINITE', 'Its ray or its time is not a number.'],
  ['REPEATED', 'It had been judged before.'],
  ['TOO_FAST', 'The shooter fires faster than the rules allow.'],
  ['FUTURE', 'Its view time has not come yet.'],
  ['TOO_OLD', 'Its view time is further back than the server will rewind.'],
  ['LATENCY_MISMATCH', "Its view time does not fit the shooter's latency."],
  ['BAD_TICK_PAIR', 'The ticks that it names do not fit its view time.'],
  ['ORIGIN_AWAY', 'Its ray starts away from the shooter.'],
  ['EARLIER_LIFE', 'The shooter or the target has since respawned or left.'],
  ['UNKNOWN_CLIP', 'It claims a clip that the target lacks.'],
]);

/** @param {Packets['shot']} shot */
export function showVerdict(shot) {
  const { row, rewound, present } = shot;
  const kind = kindOf(row);
  const who = `Player ${row.shooter}${row.subject < 0 ? ' fired' : ` at player ${row.subject}`}.`;
  byId('verdict').dataset.tone = kind;
  setText('verdict', { hit: `Hit: ${row.hitbox}`, miss: 'Miss', refused: 'Refused' }[kind]);
  setText('verdict-why', kind === 'refused' ? `${who} ${REFUSALS.get(row.outcome) ?? row.outcome}` : who);
  const facts = {
    Delta: row.drift
      ? `${Number(row.drift.delta).toFixed(3)}, ${row.drift.accepted ? 'accepted' : 'over the threshold'}`
      : 'none compared',
    'Rewound by': `${shot.rewindMillis.toFixed(0)} ms`,
    'Expected from latency': `${shot.latencyMillis.toFixed(0)} ms`,
    'Target has since moved':
      rewound && present && `${vector(rewound.position).distanceTo(present.position).toFixed(2)} m`,
    'Without rewind': present && (shot.presentHitbox ?? 'a miss'),
  };
  byId('shot-facts').replaceChildren(
    ...Object.entries(facts).flatMap(([name, value]) => (value ? [make('dt', {}, name), make('dd', {}, value)] : [])),
  );
  for (const pose of POSES) {
    const stance = shot[pose];
    setText(`bytes-${pose}`, stance ? slotWords(stance.snapshot).join(' ') : 'no target');
  }
}
