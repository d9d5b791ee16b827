// A live JupyterLab on loopback, which reads and writes nothing outside its folder.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { until } from "./until.mjs";

/**
 * Resolves to the address of a notebook in `folder`, once the JupyterLab of the toolchain's `prefix` serves it. The server
 * stops when the test ends. Python looks for the user's own packages in `folder` too.
 */
export async function startJupyterLab(test, prefix, folder, notebook) {
  const token = randomUUID();
  const home = join(folder, ".jupyter");
  const options = [
    ...["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", `--IdentityProvider.token=${token}`],
    // These would ask other hosts for news, updates and extensions.
    "--LabApp.news_url=",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    "--LanguageServerManager.autodetect=False",
  ];
  const bin = join(process.env.REGLAB_TOOLCHAIN, prefix, "bin");
  const homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"].map((key) => [
    key,
    home,
  ]);
  const env = {
    ...process.env,
    ...Object.fromEntries(homes),
    PYTHONUSERBASE: folder,
    PATH: `${bin}:${process.env.PATH}`,
  };
  const server = spawn(join(bin, "jupyter-lab"), options, { cwd: folder, env, stdio: "ignore" });
  const ended = once(server, "exit");
  test.after(() => (server.kill(), ended));
  const { url } = await until(async () =>
    JSON.parse(await readFile(join(home, `jpserver-${server.pid}.json`), "utf8")),
  );
  return `${url}lab/tree/${notebook}?token=${token}`;
}
