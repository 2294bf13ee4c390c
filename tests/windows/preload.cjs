// Stands in for two things that Windows has and Wine 8 lacks. Each server under test loads it first.
const { closeSync, constants, openSync } = require("node:fs");
const { Server, Socket } = require("node:net");
const { basename, join } = require("node:path");

// Keep-alive sets a socket option that Wine refuses, which makes every `fetch` fail.
Socket.prototype.setKeepAlive = function () {
  return this;
};

// Windows lets only one process listen on a named pipe, and Wine lets any number. An unshared file keeps them out.
const UV_FS_O_EXLOCK = 0x1000_0000;
const { listen, close } = Server.prototype;
Server.prototype.listen = function (options, ...rest) {
  if (options?.path?.startsWith("\\\\.\\pipe\\")) {
    try {
      this.claim = openSync(
        join(process.env.TEMP, basename(options.path)),
        constants.O_CREAT | UV_FS_O_EXLOCK,
      );
    } catch (error) {
      if (error.code !== "EBUSY") throw error;
      process.nextTick(() => this.emit("error", Object.assign(error, { code: "EADDRINUSE" })));
      return this;
    }
  }
  return listen.call(this, options, ...rest);
};
Server.prototype.close = function (...rest) {
  if (this.claim) closeSync(this.claim);
  return close.apply(this, rest);
};
