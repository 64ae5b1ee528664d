// Mistakes that the package's types must catch.

import { createClient, type TitleBoutError } from "titlebout";

const client = createClient("http://127.0.0.1:8080");
// @ts-expect-error: a seed is a bigint.
await client.simulateBout({ seed: 7 });
// @ts-expect-error: the field is misspelt.
await client.simulateBout({ red_name: "Whitlock" });
// @ts-expect-error: no status has this name.
export const isRefusal = (error: TitleBoutError) => error.code === "INVALID";
