// Apart from the manifest, because the validator is slow to load and few commands read one.
import { z } from 'zod';

const LINE = z.object({
  at: z.int().nonnegative(),
  name: z.string().min(1),
  from: z.string().optional(),
  hash: z.string(),
  bytes: z.int().nonnegative(),
  photo: z
    .looseObject({
      file: z.undefined().optional(),
      stayer: z.object({ path: z.string(), hash: z.string(), dated: z.coerce.boolean() }),
      chosen: z.boolean(),
      link: z.object({ inode: z.number() }).optional(),
    })
    .optional(),
  of: z.string().optional(),
});

export type Line = z.infer<typeof LINE>;

export function parseLine(text: string): Line | undefined {
  try {
    return LINE.parse(JSON.parse(text.trim()));
  } catch {
    return undefined;
  }
}
