import * as v from 'valibot';
import { listSchema } from '../frame.ts';
import { requestSchema } from './intents.ts';
import { BARRIERS } from './membership.ts';
import { standingSchema } from './standing.ts';
import { addressSchema, countSchema, idSchema, roomStateSchema } from './state.ts';

/** In UTF-16 code units. A room at all of its limits takes under half of this. */
export const MAX_MESSAGE_LENGTH = 256 * 1024;

const messageSchema = v.variant('type', [
  /** First on every link. Later versions keep this shape, so that they can be told from this one. */
  v.object({
    type: v.literal('hello'),
    protocol: countSchema,
    games: listSchema(v.object({ id: idSchema, rules: countSchema, bot: countSchema }), 100),
  }),
  v.object({ type: v.literal('standing'), standing: standingSchema }),
  v.object({ type: v.literal('state'), state: roomStateSchema }),
  /** Passed from link to link toward the leader. */
  v.object({ type: v.literal('request'), from: addressSchema, request: requestSchema }),
  v.object({ type: v.literal('turned-away'), barrier: v.picklist(BARRIERS) }),
]);

export type RoomMessage = v.InferOutput<typeof messageSchema>;

export function parseRoomMessage(text: string): RoomMessage | undefined {
  if (text.length > MAX_MESSAGE_LENGTH) return undefined;
  try {
    return v.parse(messageSchema, JSON.parse(text), { abortEarly: true });
  } catch {
    return undefined;
  }
}
