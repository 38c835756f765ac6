// Lets a game in love.js use graze. Put this file and graze.wasm beside index.html, and
// <script src="graze.js"></script> before the page's other scripts.
//
// It catches love.js's memory and function table as that starts, loads graze.wasm into them, and puts
// graze in the place of package.loadlib. If any step fails, nothing is changed, and require "graze" says so.
(() => {
  "use strict";
  const { instantiate, instantiateStreaming } = WebAssembly;
  const download = fetch(new URL("graze.wasm", document.currentScript.src)).then((response) =>
    response.ok ? response.arrayBuffer() : Promise.reject(new Error(`graze.wasm: HTTP ${response.status}`)),
  );
  download.catch(() => {}); // `attach` reports it

  // love.js names none of Lua's functions, but each library has a static array of {name, function}. A
  // function is found by its name and the next one's.
  function slotOf(memory, name, next) {
    const STATIC_WORDS = 1 << 20;
    const bytes = new Uint8Array(memory.buffer);
    const words = new Uint32Array(memory.buffer, 0, STATIC_WORDS);
    const isAt = (address, text) =>
      bytes[address] === text.charCodeAt(0) && [...text, "\0"].every((letter, i) => bytes[address + i] === letter.charCodeAt(0));
    const found = words.findIndex((word, i) => isAt(word, name) && isAt(words[i + 2], next));
    if (found < 0) throw new Error(`this page's Lua is not 5.1: it has no ${name} before ${next}`);
    return words[found + 1];
  }

  // The sizes of a module's data and table, by the convention for dynamic linking. Each is in LEB128.
  function needsOf(module) {
    const numbers = [0];
    let scale = 1;
    for (const byte of new Uint8Array(WebAssembly.Module.customSections(module, "dylink.0")[0])) {
      numbers[numbers.length - 1] += (byte & 127) * scale;
      scale = byte & 128 ? scale * 128 : 1;
      if (scale === 1) numbers.push(0);
    }
    const [, , dataSize, , tableSize] = numbers;
    return { dataSize, tableSize };
  }

  // As C's "%.14g", which rounds an exact tie to the even digit where JavaScript rounds it up.
  function formatNumber(number) {
    if (!Number.isFinite(number)) return Number.isNaN(number) ? "nan" : number < 0 ? "-inf" : "inf";
    const evenTie = number.toExponential(100).match(/^(-?\d\.\d{12}[02468])50*(e.*)/);
    const rounded = evenTie ? evenTie[1] + evenTie[2] : number.toExponential(13);
    const [digits, exponent] = rounded.split("e");
    if (exponent >= -4 && exponent < 14) return Object.is(number, -0) ? "-0" : String(Number(rounded));
    return `${Number(digits)}e${exponent[0]}${exponent.slice(1).padStart(2, "0")}`;
  }

  // What libc.c leaves to JavaScript. A view of the memory is made for each call, as growth spoils it.
  function libraryFor(memory) {
    const bytesFrom = (address) => new Uint8Array(memory.buffer, address);
    return {
      fmod: (value, divisor) => value % divisor,
      pow: Math.pow,
      strtod(address, end) {
        const bytes = bytesFrom(address);
        const text = new TextDecoder("latin1").decode(bytes.slice(0, bytes.indexOf(0)));
        const [found = "", sign, size] = text.match(/^\s*([-+]?)(0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)/i) ?? [];
        new DataView(memory.buffer).setUint32(end, address + found.length, true);
        return sign === "-" ? -size : Number(size ?? 0);
      },
      writeNumber(address, number) {
        const text = new TextEncoder().encode(formatNumber(number));
        bytesFrom(address).set(text);
        return address + text.length;
      },
    };
  }

  async function attach(love, imports) {
    const find = (type) => Object.values({ ...imports.env, ...love }).find((value) => value instanceof type);
    const memory = find(WebAssembly.Memory);
    const table = find(WebAssembly.Table);
    const door = slotOf(memory, "loadlib", "seeall");
    const pcall = slotOf(memory, "pcall", "print");
    const error = slotOf(memory, "error", "gcinfo");

    // The threaded build's memory is shared, and an import must say so in the flags after its name.
    const code = new Uint8Array(await download);
    const IMPORT = "\x06memory\x02";
    if (!(memory.buffer instanceof ArrayBuffer))
      code[String.fromCharCode(...code.subarray(0, 4096)).indexOf(IMPORT) + IMPORT.length] |= 2;
    const module = await WebAssembly.compile(code);

    const ALIGNMENT = 16;
    const { dataSize, tableSize } = needsOf(module);
    const base = Math.ceil(love.malloc(dataSize + ALIGNMENT) / ALIGNMENT) * ALIGNMENT;
    if (base === 0) throw new Error("there is no memory for graze.wasm");
    new Uint8Array(memory.buffer, base, dataSize).fill(0);
    const global = (value, mutable) => new WebAssembly.Global({ value: "i32", mutable }, value);
    const library = libraryFor(memory);
    const functions = [];
    const { exports: graze } = await instantiate(module, {
      env: {
        ...library,
        memory,
        __indirect_function_table: new WebAssembly.Table({ initial: 1 + tableSize, element: "anyfunc" }),
        __memory_base: global(base, false),
        __table_base: global(1, false), // slot 0 is the null pointer
        __stack_pointer: global(0, true), // guest.c sets it at each call
      },
      page: {
        ...library,
        call: (slot, a, b, c, d) => (functions[slot] ??= table.get(slot))(a, b, c, d),
        loadlib: table.get(door),
        pcall: table.get(pcall),
        stackSave: love.stackSave,
        stackRestore: love.stackRestore,
      },
    });
    graze.__wasm_call_ctors();
    graze.setSlots(door, pcall, error);
    table.set(door, graze.enter);
  }

  // love.js waits for this promise, so graze is in place before any Lua runs.
  const watching = (original) => async (source, imports, ...rest) => {
    const result = await original(source, imports, ...rest);
    const { exports } = result.instance ?? result;
    if (!exports.stackSave || !exports.malloc) return result; // it is some other module of the page's
    Object.assign(WebAssembly, { instantiate, instantiateStreaming });
    await attach(exports, imports).catch((fault) => console.error(`graze.js: ${fault.message}`));
    return result;
  };
  WebAssembly.instantiate = watching(instantiate);
  if (instantiateStreaming) WebAssembly.instantiateStreaming = watching(instantiateStreaming);
})();
