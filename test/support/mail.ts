import { once } from "node:events";
import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { onTestFinished } from "vitest";

/** A loopback mail server that lasts for the test. With `tls` it offers STARTTLS, under a certificate of its own. */
export async function startMailServer({ tls = false } = {}) {
  const [mails, logins] = [[], []];
  const server = new SMTPServer({
    disabledCommands: tls ? [] : ["STARTTLS"],
    authOptional: true,
    allowInsecureAuth: true,
    disableReverseLookup: true,
    authMethods: ["PLAIN", "LOGIN", "XOAUTH2"],
    onAuth: ({ password, username, accessToken }, { secure }, done) =>
      done(null, { user: logins.push(accessToken ? { username, accessToken, secure } : { password, secure }) }),
    onData: (stream, { envelope }, done) =>
      text(stream).then((message) => done(null, mails.push({ to: envelope.rcptTo[0].address, message }))),
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => new Promise((resolve) => server.close(resolve)));
  const host = `127.0.0.1:${server.server.address().port}`;
  return { mails, logins, host, url: `smtp://${host}` };
}
