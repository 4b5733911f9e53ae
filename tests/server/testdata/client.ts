// Uses the API through types that were generated from its OpenAPI document.
import { readFileSync } from "node:fs";
import createClient from "openapi-fetch";
import type { paths } from "./api";

async function main(baseUrl: string, authorization: string, zip: string): Promise<void> {
  const api = createClient<paths>({ baseUrl, headers: { authorization } });
  const name = "generated/double";
  const upload = await api.PUT("/v1/exercises/{name}", { params: { path: { name } }, body: "", bodySerializer: () => readFileSync(zip) });
  const languages: string[] = upload.data!.languages;
  const judged = await api.POST("/v1/judgements", {
    params: { query: { wait: true }, header: { "Idempotency-Key": "1" } },
    body: { exercise: name, language: languages[0], source: "def double(n): return 2 * n" },
  });
  const params = { path: { id: judged.data!.id } };
  const again = await api.GET("/v1/judgements/{id}", { params });
  const state: "queued" | "running" | "done" = again.data!.state;
  await api.DELETE("/v1/judgements/{id}", { params });
  const gone = await api.GET("/v1/judgements/{id}", { params });
  console.log(upload.response.status, languages[0], state, again.data!.result!.verdict, gone.error!.status);
}

void main(process.argv[2], process.argv[3], process.argv[4]);
