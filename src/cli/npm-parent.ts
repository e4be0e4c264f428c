/** A script that is this command alone. With `&` in it, the command is meant to outlive its shell. */
const OWN_SCRIPT = /^["']?lockstep-arcade\b[^&]*$/;

/**
 * npm and npx run a command through a shell, which ends on SIGTERM without passing it on. So when that shell
 * is gone, this process sends itself the signal.
 */
export function stopWithNpm(): void {
  if (!OWN_SCRIPT.test(process.env.npm_lifecycle_script ?? '')) return;
  const shell = process.ppid;
  setInterval(() => process.ppid !== shell && process.kill(process.pid, 'SIGTERM'), 250).unref();
}
