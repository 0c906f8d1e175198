import * as z from 'zod';
import { compareText, getOrAdd } from '../../base/collections.js';
import { attribute, type ElementNode, type Page } from '../../page/tree.js';
import { domainsNamedIn, inlineCodeOf, trickOf } from './code.js';
import { domainsOf, hostOf, ROLES, type Role, redirectOf, resourcesOf } from './resources.js';
import { siteElements } from './site-elements.js';
import { namesInSignature, signatureOf } from './structure.js';

/** A key that is left out, or whose last item was deleted by hand, is an empty list. */
export function listOf<T extends z.ZodType>(item: T): z.ZodDefault<z.ZodType<z.output<T>[]>> {
  return z.preprocess((items) => items ?? [], z.array(item)).default([]);
}

export const hostSchema = z.string().refine(hostOf, 'This is not a host');
const [texts, hostList] = [listOf(z.string()), listOf(hostSchema)];

export const ruleTableShape = {
  hosts: z
    .strictObject({
      own: hostList,
      script: hostList,
      style: hostList,
      frame: hostList,
      form: hostList,
      image: hostList,
      link: hostList,
    })
    .prefault({}),
  inlineCode: texts,
  structure: z.record(z.string(), texts).default({}),
};

/** The paper's rule table: the hosts, code and structure of a site's pages as their owner made them. */
type RuleTable = z.infer<z.ZodObject<typeof ruleTableShape>>;

const sorted = (items: Iterable<string>): string[] => [...items].sort(compareText);

/** A saved page has no address, but often states one. */
function statedAddress(element: ElementNode): string | undefined {
  if (element.tag === 'link' && attribute(element, 'rel') === 'canonical') return attribute(element, 'href');
  if (element.tag === 'meta' && attribute(element, 'property') === 'og:url') return attribute(element, 'content');
  return redirectOf(element);
}

/** A host that the page warms up is one that its scripts are about to use. */
function announcedAddress(element: ElementNode): string | undefined {
  const isHint =
    element.tag === 'link' && /preconnect|dns-prefetch|modulepreload/i.test(attribute(element, 'rel') ?? '');
  return isHint ? attribute(element, 'href') : undefined;
}

export function learnRuleTable(pages: readonly Page[]): RuleTable {
  const own = new Set(domainsOf(pages.flatMap((page) => [page.url, ...page.elements.map(statedAddress)])));
  const hosts = new Map<Role, Set<string>>();
  const inlineCode = new Set<string>();
  const structure = new Map<string, Set<string>>();
  const addHost = (role: Role, domain: string): unknown =>
    own.has(domain) || getOrAdd(hosts, role, () => new Set()).add(domain);
  for (const element of pages.flatMap((page) => siteElements(page, own))) {
    for (const { role, domain } of resourcesOf(element)) addHost(role, domain);
    for (const domain of domainsOf([announcedAddress(element)])) addHost('script', domain);
    for (const { text } of inlineCodeOf(element)) {
      for (const domain of domainsNamedIn(text)) addHost('script', domain);
      const trick = trickOf(text);
      if (trick) inlineCode.add(trick.shape);
    }
    const parent = element.parent?.parent && element.parent;
    if (parent) getOrAdd(structure, signatureOf(parent, own), () => new Set()).add(signatureOf(element, own));
  }
  const byRole = ROLES.map((role) => [role, sorted(hosts.get(role) ?? [])]);
  return {
    hosts: { own: sorted(own), ...(Object.fromEntries(byRole) as Record<Role, string[]>) },
    inlineCode: sorted(inlineCode),
    structure: Object.fromEntries(sorted(structure.keys()).map((key) => [key, sorted(structure.get(key) ?? [])])),
  };
}

/** A rule table, indexed for the questions that a scan asks. */
export interface Rules {
  own: ReadonlySet<string>;
  /** Whether the site uses the domain in this role, or in one that takes more trust. */
  trusts(role: Role, domain: string): boolean;
  knowsCode(shape: string): boolean;
  knowsName(name: string): boolean;
  /** Whether the site has such an element anywhere. */
  knowsSignature(element: ElementNode): boolean;
  /** Whether the site has such an element under such a parent. */
  knowsSlot(element: ElementNode): boolean;
}

/** Who may run scripts may do anything else; a host that was only linked to may do nothing else. */
const VOUCHED_FOR_BY: Record<Role, readonly Role[]> = {
  script: ['script'],
  style: ['script', 'style'],
  frame: ['script', 'frame'],
  form: ['script', 'form'],
  image: ['script', 'style', 'frame', 'form', 'image'],
  link: ROLES,
};

export function indexRules({ hosts, inlineCode, structure }: RuleTable): Rules {
  const domains = (written: string[]): Set<string> =>
    new Set(domainsOf(written.map((host) => `//${hostOf(host) ?? ''}`)));
  const own = domains(hosts.own);
  const byRole = new Map(ROLES.map((role) => [role, domains(hosts[role])]));
  const code = new Set(inlineCode);
  const slots = new Map(Object.entries(structure).map(([parent, children]) => [parent, new Set(children)]));
  const signatures = new Set([...slots.keys(), ...Object.values(structure).flat()]);
  const names = new Set([...signatures].flatMap(namesInSignature));
  return {
    own,
    trusts: (role, domain) => VOUCHED_FOR_BY[role].some((known) => byRole.get(known)?.has(domain)),
    knowsCode: (shape) => code.has(shape),
    knowsName: (name) => names.has(name),
    knowsSignature: (element) => signatures.has(signatureOf(element, own)),
    knowsSlot: (element) =>
      Boolean(element.parent && slots.get(signatureOf(element.parent, own))?.has(signatureOf(element, own))),
  };
}
