import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";

/** An SMTP server on loopback that keeps what it is sent. */
export async function startMailServer() {
  const inbox: { to: string[]; text: string }[] = [];
  const smtp = new SMTPServer({
    disabledCommands: ["STARTTLS", "AUTH"],
    disableReverseLookup: true,
    async onData(stream, { envelope }, done) {
      const { text } = await PostalMime.parse(await buffer(stream));
      inbox.push({ to: envelope.rcptTo.map(({ address }) => address), text });
      done();
    },
  });
  await once(smtp.listen(0, "127.0.0.1"), "listening");
  return { url: `smtp://127.0.0.1:${smtp.server.address().port}`, inbox, close: () => smtp.close() };
}
