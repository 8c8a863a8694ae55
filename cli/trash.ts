/** Sends a file or folder to the system's trash. */
export async function trash(path: string): Promise<void> {
  await (await import('trash')).default(path, { glob: false });
}
