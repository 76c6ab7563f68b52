// Stands in for GitHub's API, as the token of a workflow or of an app sees it: /user is refused.
import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';

/** Keeps pull request 7's `comments`, and returns the variables that lead to it. A token is its owner's name. */
export async function serveGitHub(comments, readOnly) {
  const server = http.createServer(async (request, response) => {
    const sent = JSON.parse((await text(request)) || '{}'), { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
    const login = request.headers.authorization.replace('Bearer ', ''), issues = '/repos/acme/shop/issues';
    const route = `${request.method} ${pathname}`, edited = comments.find(({ id }) => route === `PATCH ${issues}/comments/${id}`);
    let answer = {};
    if (route === 'POST /graphql' && /viewer/.test(sent.query)) answer = { data: { viewer: { login } } };
    else if (route === `GET ${issues}/7/comments`) answer = comments.slice(searchParams.get('page') - 1, searchParams.get('page'));
    else if (!readOnly && route === `POST ${issues}/7/comments`) comments.push({ id: comments.length + 1, user: { login }, body: sent.body });
    else if (!readOnly && edited) edited.body = sent.body;
    else response.statusCode = 403;
    response.end(JSON.stringify(answer));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const address = `http://127.0.0.1:${server.address().port}`;
  return { GITHUB_API_URL: address, GITHUB_GRAPHQL_URL: `${address}/graphql`, GH_TOKEN: 'github-actions[bot]' };
}
